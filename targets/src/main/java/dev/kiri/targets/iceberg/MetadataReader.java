package dev.kiri.targets.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.http.ReplyFields;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the answer to a load or a commit, and fails if it lacks what the format requires. Only the
 * metadata is kept: the rest of the answer can hold storage credentials.
 */
final class MetadataReader {
  private MetadataReader() {}

  static TableMetadata table(ObjectId name, JsonNode answer) {
    ReplyFields json = metadataOf(answer);
    // The first format version may hold only the current schema, with or without an id.
    boolean lone = !json.has("schemas") && json.has("schema");
    int currentId =
        lone ? json.json().at("/schema/schema-id").asInt() : json.integer("current-schema-id");
    List<TableSchema> schemas =
        lone ? List.of(TableSchema.read(currentId, json.object("schema"))) : schemasOf(json);
    return new TableMetadata(
        name,
        false,
        tableIdOf(answer),
        json.textOrEmpty("location"),
        propertiesOf(answer),
        json.integer("last-column-id"),
        current(name, schemas, currentId),
        partitionsOf(json),
        new TableHistory(schemas, snapshotsOf(json), timeOf(json, "last-updated-ms")));
  }

  static TableMetadata view(ObjectId name, JsonNode answer) {
    ReplyFields json = metadataOf(answer);
    int versionId = json.integer("current-version-id");
    ReplyFields version = json.requiredObjects("versions").stream()
        .filter(each -> each.integer("version-id") == versionId)
        .findFirst()
        .orElseThrow(() -> lacks(name, "version"));
    List<TableSchema> schemas = schemasOf(json);
    return new TableMetadata(
        name,
        true,
        json.text("view-uuid"),
        json.textOrEmpty("location"),
        propertiesOf(answer),
        0,
        current(name, schemas, version.integer("schema-id")),
        List.of(),
        new TableHistory(schemas, List.of(), timeOf(version, "timestamp-ms")));
  }

  static String tableIdOf(JsonNode answer) {
    return metadataOf(answer).text("table-uuid");
  }

  static Map<String, String> propertiesOf(JsonNode answer) {
    return metadataOf(answer).textsByKey("properties");
  }

  private static ReplyFields metadataOf(JsonNode answer) {
    return new ReplyFields("a table", answer).object("metadata");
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

  private static List<TableMetadata.PartitionField> partitionsOf(ReplyFields json) {
    // The first format version may hold only the current spec's fields.
    if (!json.has("partition-specs") && json.has("partition-spec")) {
      return json.requiredObjects("partition-spec").stream()
          .map(field -> partitionField(field, 0, true))
          .toList();
    }
    List<TableMetadata.PartitionField> fields = new ArrayList<>();
    for (ReplyFields spec : json.requiredObjects("partition-specs")) {
      int id = spec.integer("spec-id");
      boolean current = id == json.integer("default-spec-id");
      spec.requiredObjects("fields")
          .forEach(field -> fields.add(partitionField(field, id, current)));
    }
    return fields;
  }

  private static TableMetadata.PartitionField partitionField(
      ReplyFields field, int specId, boolean current) {
    JsonNode firstOfSeveral = field.json().at("/source-ids/0");
    return new TableMetadata.PartitionField(
        field.text("name"),
        firstOfSeveral.isInt() ? firstOfSeveral.asInt() : field.integer("source-id"),
        field.text("transform"),
        specId,
        current);
  }

  private static List<TableHistory.Snapshot> snapshotsOf(ReplyFields json) {
    return json.objects("snapshots").stream()
        .map(MetadataReader::snapshot)
        .sorted(Comparator.comparing(TableHistory.Snapshot::time)
            .thenComparingLong(TableHistory.Snapshot::sequence))
        .toList();
  }

  private static TableHistory.Snapshot snapshot(ReplyFields fields) {
    Instant time = timeOf(fields, "timestamp-ms");
    JsonNode summary = fields.json().path("summary");
    Observed.Snapshot write = new Observed.Snapshot(
        fields.required("snapshot-id", JsonNode::isIntegralNumber).asLong(),
        time.toString(),
        summary.path("operation").asText(""),
        count(summary.path("added-records")),
        count(summary.path("deleted-records")),
        count(summary.path("total-records")));
    return new TableHistory.Snapshot(
        write,
        time,
        fields.numberOr("sequence-number", 0),
        fields.json().path("schema-id").asInt());
  }

  private static Instant timeOf(ReplyFields item, String key) {
    return Instant.ofEpochMilli(item.required(key, JsonNode::isIntegralNumber).asLong());
  }

  private static @Nullable Long count(JsonNode value) {
    return value.asLong(-1) < 0 ? null : value.asLong();
  }

  private static TargetException lacks(ObjectId name, String part) {
    return TargetException.failed(
        "the catalog's answer for %s lacks its current %s".formatted(name, part));
  }
}
