package dev.kiri.contracts.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One node of a manifest, in any version's shape. Over the years dbt has moved {@code meta},
 * {@code tags} and {@code group} under {@code config}, and Fusion writes null for what is empty.
 */
record DbtNodeJson(JsonNode node) {
  static final Set<String> FIELDS = Set.of(
      "database",
      "schema",
      "name",
      "alias",
      "identifier",
      "original_file_path",
      "config",
      "description",
      "columns",
      "constraints",
      "meta",
      "source_meta",
      "tags",
      "group",
      "depends_on");

  private static final Pattern QUOTED = Pattern.compile("`[^`]+`|\"[^\"]+\"");

  boolean isEnabled() {
    return node.at("/config/enabled").asBoolean(true);
  }

  DbtNode outline(String id) {
    return new DbtNode(
        id,
        kind(id),
        unquoted(first(node, "/database")),
        unquoted(first(node, "/schema")),
        unquoted(first(node, "/identifier", "/alias", "/name")),
        first(node, "/config/group", "/group"),
        node.at("/config/persist_docs").valueStream().anyMatch(JsonNode::asBoolean),
        texts(node.at("/depends_on/nodes")));
  }

  private DbtNode.Kind kind(String id) {
    // A model of another project is in the manifest without a file.
    if (id.startsWith("source.") || "".equals(node.path("original_file_path").textValue())) {
      return DbtNode.Kind.SOURCE;
    }
    String materialized = first(node, "/config/materialized");
    if (materialized.equals("ephemeral")) {
      return DbtNode.Kind.EPHEMERAL;
    }
    return materialized.endsWith("view") ? DbtNode.Kind.VIEW : DbtNode.Kind.TABLE;
  }

  DbtProperties properties() {
    List<DbtProperties> columns = new ArrayList<>();
    JsonNode listed = node.path("columns");
    listed.forEachEntry((key, column) -> columns.add(column(key, column)));
    if (listed.isArray()) {
      listed.forEach(column -> columns.add(column("", column)));
    }
    columns.removeIf(column -> column.path().contains(""));
    return new DbtProperties(
        List.of(), description(node), "", false, false, meta(node), tags(node), columns);
  }

  private DbtProperties column(String key, JsonNode column) {
    String name = column.path("name").asText(key).strip();
    List<String> path = List.of(name.split("\\.", -1));
    boolean literal =
        column.path("quote").asBoolean() || QUOTED.matcher(name).matches() || path.contains("");
    String type = first(column, "/data_type");
    return new DbtProperties(
        (literal ? Stream.of(name) : path.stream()).map(DbtNodeJson::unquoted).toList(),
        description(column),
        type.isEmpty() ? node.at("/config/column_types").path(name).asText("") : type,
        isConstrained(name, column, "not_null"),
        isConstrained(name, column, "primary_key"),
        meta(column),
        tags(column),
        List.of());
  }

  /** A constraint stands on its column, or on the model with a list of columns. */
  private boolean isConstrained(String name, JsonNode column, String type) {
    return Stream.concat(
            column.path("constraints").valueStream(),
            node.path("constraints")
                .valueStream()
                .filter(constraint ->
                    texts(constraint.path("columns")).stream().anyMatch(name::equalsIgnoreCase)))
        .anyMatch(constraint -> constraint.path("type").asText().equals(type));
  }

  private static String description(JsonNode owner) {
    return owner.path("description").asText("").stripTrailing();
  }

  /** For each key, the nearest statement wins. */
  private static JsonNode meta(JsonNode owner) {
    ObjectNode meta = JsonNodeFactory.instance.objectNode();
    Stream.of("/source_meta", "/meta", "/config/meta")
        .forEach(pointer -> owner.at(pointer).forEachEntry(meta::set));
    return meta;
  }

  private static List<String> tags(JsonNode owner) {
    List<String> tags = new ArrayList<>(texts(owner.path("tags")));
    tags.addAll(texts(owner.at("/config/tags")));
    Stream.of("/databricks_tags", "/config/databricks_tags")
        .forEach(pointer ->
            owner.at(pointer).forEachEntry((key, value) -> tags.add(key + ":" + value.asText(""))));
    return tags;
  }

  /** From a list, or from one text. */
  static List<String> texts(JsonNode value) {
    return (value.isArray() ? value.valueStream() : Stream.of(value))
        .map(item -> item.asText("").strip())
        .filter(text -> !text.isEmpty())
        .toList();
  }

  private static String first(JsonNode owner, String... pointers) {
    return Stream.of(pointers)
        .flatMap(pointer -> texts(owner.at(pointer)).stream())
        .findFirst()
        .orElse("");
  }

  private static String unquoted(String name) {
    return QUOTED.matcher(name).matches() ? name.substring(1, name.length() - 1).strip() : name;
  }
}
