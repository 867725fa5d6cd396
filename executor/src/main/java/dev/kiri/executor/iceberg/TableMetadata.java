package dev.kiri.executor.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.http.Bodies;
import dev.kiri.executor.properties.KiriProperties;
import dev.kiri.planner.live.CatalogException;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Place;
import dev.kiri.planner.observed.Redaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An Iceberg table's or view's metadata. */
record TableMetadata(TableName name, JsonNode json) {
  private static final Pattern TRANSFORM = Pattern.compile("(\\w+)\\[(\\d{1,9})]");

  /** A bare table with an asset's columns. Its id is one that no server would take a write for. */
  static TableMetadata assumed(TableName name, Asset asset) {
    ObjectNode json = JsonNodeFactory.instance
        .objectNode()
        .put(
            asset.header().kind() == AssetHeader.Kind.VIEW ? "view-uuid" : "table-uuid", "offline");
    ArrayNode fields =
        json.putArray("schemas").addObject().put("type", "struct").putArray("fields");
    asset
        .columns()
        .forEach(column -> fields.addObject().put("name", column.name()).put("type", "unknown"));
    return new TableMetadata(name, json);
  }

  boolean isView() {
    return json.has("view-uuid");
  }

  /** Oldest first. The first format version may hold only the current one. */
  List<JsonNode> schemas() {
    return json.has("schemas")
        ? json.path("schemas")
            .valueStream()
            .sorted(Comparator.comparingInt(TableMetadata::idOf))
            .toList()
        : List.of(json.path("schema"));
  }

  JsonNode currentSchema() {
    int id = isView()
        ? json.path("versions")
            .valueStream()
            .filter(version -> version.path("version-id").equals(json.path("current-version-id")))
            .mapToInt(TableMetadata::idOf)
            .findFirst()
            .orElse(0)
        : json.path("current-schema-id").asInt();
    return schemas().stream()
        .filter(schema -> idOf(schema) == id && schema.path("fields").isArray())
        .findFirst()
        .orElseThrow(() -> new CatalogException(
            CatalogException.Reason.FAILED,
            "the catalog's answer for %s lacks its current schema".formatted(name)));
  }

  static int idOf(JsonNode schemaOrUser) {
    return schemaOrUser.path("schema-id").asInt();
  }

  Map<String, String> properties() {
    return Bodies.texts(json.path("properties"));
  }

  Structure structure() {
    Map<Integer, Structure.Member> fields = Fields.byId(currentSchema());
    List<String> key = currentSchema()
        .path("identifier-field-ids")
        .valueStream()
        .flatMap(id -> Stream.ofNullable(fields.get(id.asInt())))
        .map(Structure.Member::name)
        .toList();
    List<String> partitions = partitions().stream()
        .filter(field -> field.current() && !field.transform().equals("void"))
        .map(Observed.Partition::column)
        .distinct()
        .toList();
    return new Structure(Fields.of(currentSchema()), key, partitions, List.of());
  }

  Observed.Table observed() {
    Map<String, String> properties = properties();
    String comment = requireNonNullElse(properties.remove(IcebergTable.COMMENT), "");
    String owner = requireNonNullElse(properties.remove(IcebergTable.OWNER), "");
    properties.keySet().removeIf(KiriProperties::isKiris);
    TableHistory history = new TableHistory(this);
    return new Observed.Table(
        Place.of(name),
        isView() ? "VIEW" : "TABLE",
        "ICEBERG",
        owner,
        Redaction.text(comment),
        Redaction.text(json.path("location").asText("")),
        Redaction.properties(properties),
        Redaction.members(Fields.of(currentSchema())),
        partitions(),
        history.snapshots(),
        history.schemaChanges());
  }

  /** A replaced spec can name a column that only an earlier schema had. */
  private List<Observed.Partition> partitions() {
    Map<Integer, Structure.Member> fields = new HashMap<>();
    Stream.concat(schemas().stream(), Stream.of(currentSchema()))
        .forEach(schema -> fields.putAll(Fields.byId(schema)));
    List<Observed.Partition> partitions = new ArrayList<>();
    for (JsonNode spec : json.path("partition-specs")) {
      int id = spec.path("spec-id").asInt();
      for (JsonNode field : spec.path("fields")) {
        Structure.Member source = fields.get(
            field.path("source-id").asInt(field.path("source-ids").path(0).asInt()));
        Matcher sized = TRANSFORM.matcher(field.path("transform").asText());
        boolean hasArgument = sized.matches();
        partitions.add(new Observed.Partition(
            source == null ? field.path("name").asText() : source.name(),
            hasArgument ? sized.group(1) : field.path("transform").asText(),
            hasArgument ? Integer.valueOf(sized.group(2)) : null,
            id,
            id == json.path("default-spec-id").asInt()));
      }
    }
    return partitions;
  }
}
