package dev.kiri.targets.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.targets.http.Bodies;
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
    JsonNode json = metadataOf(answer);
    // The first format version may hold only the current schema, with or without an id.
    boolean lone = !json.has("schemas") && json.has("schema");
    int currentId = lone
        ? json.path("schema").path("schema-id").asInt()
        : Bodies.requiredInt(json, "current-schema-id");
    List<TableSchema> schemas =
        lone ? List.of(TableSchema.read(currentId, json.path("schema"))) : schemasOf(json);
    return new TableMetadata(
        name,
        false,
        tableIdOf(answer),
        json.path("location").asText(""),
        propertiesOf(answer),
        Bodies.requiredInt(json, "last-column-id"),
        current(name, schemas, currentId),
        partitionsOf(json),
        new TableHistory(schemas, snapshotsOf(json), timeOf(json, "last-updated-ms")));
  }

  static TableMetadata view(ObjectId name, JsonNode answer) {
    JsonNode json = metadataOf(answer);
    int versionId = Bodies.requiredInt(json, "current-version-id");
    JsonNode version = Bodies.requiredList(json, "versions").stream()
        .filter(each -> Bodies.requiredInt(each, "version-id") == versionId)
        .findFirst()
        .orElseThrow(() -> lacks(name, "version"));
    List<TableSchema> schemas = schemasOf(json);
    return new TableMetadata(
        name,
        true,
        Bodies.required(json, "view-uuid"),
        json.path("location").asText(""),
        propertiesOf(answer),
        0,
        current(name, schemas, Bodies.requiredInt(version, "schema-id")),
        List.of(),
        new TableHistory(schemas, List.of(), timeOf(version, "timestamp-ms")));
  }

  static String tableIdOf(JsonNode answer) {
    return Bodies.required(metadataOf(answer), "table-uuid");
  }

  static Map<String, String> propertiesOf(JsonNode answer) {
    JsonNode json = metadataOf(answer);
    return json.hasNonNull("properties")
        ? Bodies.texts(Bodies.required(json, "properties", JsonNode::isObject))
        : Map.of();
  }

  private static JsonNode metadataOf(JsonNode answer) {
    return Bodies.required(answer, "metadata", JsonNode::isObject);
  }

  private static List<TableSchema> schemasOf(JsonNode json) {
    return Bodies.requiredList(json, "schemas").stream()
        .map(schema -> TableSchema.read(Bodies.requiredInt(schema, "schema-id"), schema))
        .sorted(Comparator.comparingInt(TableSchema::id))
        .toList();
  }

  private static TableSchema current(ObjectId name, List<TableSchema> schemas, int id) {
    return schemas.stream()
        .filter(schema -> schema.id() == id)
        .findFirst()
        .orElseThrow(() -> lacks(name, "schema"));
  }

  private static List<TableMetadata.PartitionField> partitionsOf(JsonNode json) {
    // The first format version may hold only the current spec's fields.
    if (!json.has("partition-specs") && json.has("partition-spec")) {
      return Bodies.requiredList(json, "partition-spec").stream()
          .map(field -> partitionField(field, 0, true))
          .toList();
    }
    List<TableMetadata.PartitionField> fields = new ArrayList<>();
    for (JsonNode spec : Bodies.requiredList(json, "partition-specs")) {
      int id = Bodies.requiredInt(spec, "spec-id");
      boolean current = id == Bodies.requiredInt(json, "default-spec-id");
      Bodies.requiredList(spec, "fields")
          .forEach(field -> fields.add(partitionField(field, id, current)));
    }
    return fields;
  }

  private static TableMetadata.PartitionField partitionField(
      JsonNode field, int specId, boolean current) {
    JsonNode firstOfSeveral = field.path("source-ids").path(0);
    return new TableMetadata.PartitionField(
        Bodies.required(field, "name"),
        firstOfSeveral.isInt() ? firstOfSeveral.asInt() : Bodies.requiredInt(field, "source-id"),
        Bodies.required(field, "transform"),
        specId,
        current);
  }

  private static List<TableHistory.Snapshot> snapshotsOf(JsonNode json) {
    return json.path("snapshots")
        .valueStream()
        .map(snapshot -> new TableHistory.Snapshot(
            Bodies.required(snapshot, "snapshot-id", JsonNode::isIntegralNumber).asLong(),
            timeOf(snapshot, "timestamp-ms"),
            snapshot.path("sequence-number").asLong(),
            snapshot.path("schema-id").asInt(),
            snapshot.at("/summary/operation").asText(""),
            count(snapshot.at("/summary/added-records")),
            count(snapshot.at("/summary/deleted-records")),
            count(snapshot.at("/summary/total-records"))))
        .sorted(Comparator.comparing(TableHistory.Snapshot::time)
            .thenComparingLong(TableHistory.Snapshot::sequence))
        .toList();
  }

  private static Instant timeOf(JsonNode item, String key) {
    return Instant.ofEpochMilli(
        Bodies.required(item, key, JsonNode::isIntegralNumber).asLong());
  }

  private static @Nullable Long count(JsonNode value) {
    return value.asLong(-1) < 0 ? null : value.asLong();
  }

  private static TargetException lacks(ObjectId name, String part) {
    return new TargetException(
        TargetException.Reason.FAILED,
        "the catalog's answer for %s lacks its current %s".formatted(name, part));
  }
}
