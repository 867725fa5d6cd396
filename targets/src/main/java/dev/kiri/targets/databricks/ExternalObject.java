package dev.kiri.targets.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An external metadata object of kiri's. Lineage cannot run from table to table, so one stands
 * before each downstream table, and one for each asset outside the catalog.
 *
 * @param standsFor a three-part name, or a source's URN
 */
record ExternalObject(
    String name, String mark, String standsFor, boolean source, Set<String> columns) {
  static final String PATH = "/api/2.0/lineage-tracking/external-metadata";
  static final String SECURABLE = "external_metadata";
  static final String SOURCE_PROPERTY = "kiri_source";

  private static final String TABLE_PROPERTY = "kiri_table";
  private static final int LONGEST_READABLE_PART = 100;

  /** Named for the table alone, so that it passes from one project to the next with the table. */
  static ExternalObject before(ObjectId table, String mark, Set<String> columns) {
    return new ExternalObject(
        nameOf(table.name(), table.toString()), mark, table.toString(), false, columns);
  }

  static ExternalObject ofSource(String urn, String mark, Set<String> columns) {
    return new ExternalObject(
        nameOf("source_" + Reference.parse(urn).name(), mark + " " + urn),
        mark,
        urn,
        true,
        columns);
  }

  /** Empty if it is not one of kiri's. */
  static Optional<ExternalObject> parse(JsonNode json) {
    ReplyFields object = new ReplyFields("an external metadata object", json);
    Map<String, String> properties = object.textsByKey("properties");
    boolean source = properties.containsKey(SOURCE_PROPERTY);
    String standsFor = properties.getOrDefault(source ? SOURCE_PROPERTY : TABLE_PROPERTY, "");
    String mark = properties.get(Key.MARK.name());
    if (standsFor.isEmpty() || mark == null) {
      return Optional.empty();
    }
    return Optional.of(new ExternalObject(
        object.text("name"), mark, standsFor, source, Set.copyOf(object.texts("columns"))));
  }

  /** Empty if it stands for something that is no table's name. */
  Optional<ObjectId> id() {
    return source
        ? Optional.of(ObjectId.ROOT.child(ObjectKind.SOURCE, name))
        : ObjectId.parseTable(standsFor).map(table -> table.as(ObjectKind.LINEAGE));
  }

  /** As a GRANT names it. */
  String inSql() {
    return "EXTERNAL METADATA " + Sql.identifier(name);
  }

  String path() {
    return PATH + "/" + Urls.encode(name);
  }

  /**
   * The call, if any, that turns the live object into this one. It changes no annotation by itself.
   */
  Optional<Call> callToReplace(@Nullable ExternalObject live, CallKind kind) {
    if (equals(live)) {
      return Optional.empty();
    }
    String description = source
        ? "The source %s, declared in a data contract."
        : "The lineage of %s, declared in its data contract.";
    ObjectNode body = JsonNodeFactory.instance
        .objectNode()
        .put("name", name)
        .put("system_type", "OTHER")
        .put("entity_type", source ? "source" : "contract")
        .put("description", description.formatted(standsFor));
    new TreeSet<>(columns).forEach(body.putArray("columns")::add);
    body.putObject("properties")
        .put(Key.MARK.name(), mark)
        .put(source ? SOURCE_PROPERTY : TABLE_PROPERTY, standsFor);
    String path = live == null ? PATH : Urls.withQuery(path(), "update_mask", "columns,properties");
    return Optional.of(new Call(kind, live == null ? "POST" : "PATCH", path, body, List.of()));
  }

  /** Takes its edges with it. */
  Call delete(List<Change> changes) {
    return new Call(
        CallKind.LINEAGE_REMOVE, "DELETE", path(), JsonNodeFactory.instance.nullNode(), changes);
  }

  private static String nameOf(String readable, String identity) {
    String plain = Names.fold(readable).replaceAll("[^a-z0-9_]+", "_");
    return "kiri_%s_%s"
        .formatted(
            plain.substring(0, Math.min(plain.length(), LONGEST_READABLE_PART)),
            UUID.nameUUIDFromBytes(identity.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 12));
  }
}
