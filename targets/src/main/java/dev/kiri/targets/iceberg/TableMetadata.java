package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Storage;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.properties.KiriProperties;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An Iceberg table's or view's metadata. Reading it fails if the answer lacks what the format
 * requires. Nothing else of the answer is kept, since it can hold storage credentials.
 *
 * @param schemas oldest first
 */
record TableMetadata(
    LiveState state,
    String uuid,
    Map<String, String> properties,
    int lastColumnId,
    TableSchema currentSchema,
    List<TableSchema> schemas) {
  private static final Pattern TRANSFORM = Pattern.compile("(\\w+)\\[(\\d{1,9})]");

  static TableMetadata table(ObjectId name, JsonNode answer) {
    ReplyFields json = in(answer);
    // The first format version may hold only the current schema, with or without an id.
    boolean lone = !json.has("schemas") && json.has("schema");
    int currentId =
        lone ? json.json().at("/schema/schema-id").asInt() : json.integer("current-schema-id");
    List<TableSchema> schemas =
        lone ? List.of(TableSchema.read(currentId, json.object("schema"))) : schemasOf(json);
    String uuid = json.text("table-uuid");
    int lastColumnId = json.integer("last-column-id");
    TableSchema current = current(name, schemas, currentId);
    // A replaced spec can name a column that only an earlier schema had.
    Map<Integer, Structure.Member> fields = new HashMap<>();
    schemas.forEach(schema -> fields.putAll(schema.fieldsById()));
    fields.putAll(current.fieldsById());
    List<Observed.Partition> partitions = partitionsOf(json, fields);
    Storage storage =
        TableHistory.read(json, schemas).storageOf("TABLE", json, partitions, current);
    Map<String, String> properties = json.textsByKey("properties");
    LiveState state = stateOf(name, current.structure(partitions), storage, properties);
    return new TableMetadata(state, uuid, properties, lastColumnId, current, schemas);
  }

  static TableMetadata view(ObjectId name, JsonNode answer) {
    ReplyFields json = in(answer);
    int versionId = json.integer("current-version-id");
    ReplyFields version = json.requiredObjects("versions").stream()
        .filter(each -> each.integer("version-id") == versionId)
        .findFirst()
        .orElseThrow(() -> lacks(name, "version"));
    List<TableSchema> schemas = schemasOf(json);
    String uuid = json.text("view-uuid");
    TableSchema current = current(name, schemas, version.integer("schema-id"));
    Storage storage =
        TableHistory.ofView(version, schemas).storageOf("VIEW", json, List.of(), current);
    Map<String, String> properties = json.textsByKey("properties");
    LiveState state = stateOf(name, current.structure(List.of()), storage, properties);
    return new TableMetadata(state, uuid, properties, 0, current, schemas);
  }

  /** The metadata in the answer to a load or a commit. */
  static ReplyFields in(JsonNode answer) {
    return new ReplyFields("a table", answer).object("metadata");
  }

  /** Tables and namespaces both keep their comment and owner among their properties. */
  static LiveState stateOf(
      ObjectId id, Structure structure, Storage storage, Map<String, String> properties) {
    Map<String, String> others = new HashMap<>(properties);
    String owner = requireNonNullElse(others.remove(Key.OWNER.field()), "");
    String comment = requireNonNullElse(others.remove(Key.comment(null).field()), "");
    return KiriProperties.read(LiveState.described(id, owner, comment, structure, storage, others));
  }

  private static List<TableSchema> schemasOf(ReplyFields json) {
    return json.requiredObjects("schemas").stream()
        .map(schema -> TableSchema.read(schema.integer("schema-id"), schema))
        .sorted(Comparator.comparingInt(TableSchema::id))
        .toList();
  }

  private static TableSchema current(ObjectId name, List<TableSchema> schemas, int id) {
    return schemas.stream()
        .filter(schema -> schema.id() == id)
        .findFirst()
        .orElseThrow(() -> lacks(name, "schema"));
  }

  private static List<Observed.Partition> partitionsOf(
      ReplyFields json, Map<Integer, Structure.Member> columns) {
    // The first format version may hold only the current spec's fields.
    if (!json.has("partition-specs") && json.has("partition-spec")) {
      return json.requiredObjects("partition-spec").stream()
          .map(field -> partition(field, columns, 0, true))
          .toList();
    }
    List<Observed.Partition> partitions = new ArrayList<>();
    for (ReplyFields spec : json.requiredObjects("partition-specs")) {
      int id = spec.integer("spec-id");
      boolean current = id == json.integer("default-spec-id");
      spec.requiredObjects("fields")
          .forEach(field -> partitions.add(partition(field, columns, id, current)));
    }
    return partitions;
  }

  private static Observed.Partition partition(
      ReplyFields field, Map<Integer, Structure.Member> columns, int specId, boolean current) {
    String name = field.text("name");
    JsonNode firstOfSeveral = field.json().at("/source-ids/0");
    Structure.Member source =
        columns.get(firstOfSeveral.isInt() ? firstOfSeveral.asInt() : field.integer("source-id"));
    String column = source == null ? name : source.name();
    Matcher sized = TRANSFORM.matcher(field.text("transform"));
    return sized.matches()
        ? new Observed.Partition(
            column, sized.group(1), Integer.valueOf(sized.group(2)), specId, current)
        : new Observed.Partition(column, field.text("transform"), null, specId, current);
  }

  private static TargetException lacks(ObjectId name, String part) {
    return TargetException.failed(
        "the catalog's answer for %s lacks its current %s".formatted(name, part));
  }
}
