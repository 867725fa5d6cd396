package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.planner.live.Storage;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.targets.http.ReplyFields;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's writes, and how its schema came to be what it is.
 *
 * @param schemas oldest first, as are the snapshots
 */
record TableHistory(List<TableSchema> schemas, List<Snapshot> snapshots, Instant lastCommit) {

  /** A write, with what orders it and the schema that it had. */
  record Snapshot(Observed.Snapshot write, Instant time, long sequence, int schemaId) {}

  private record FieldChange(String what, String before, String after) {}

  static TableHistory read(ReplyFields table, List<TableSchema> schemas) {
    List<Snapshot> snapshots = table.objects("snapshots").stream()
        .map(TableHistory::snapshot)
        .sorted(Comparator.comparing(Snapshot::time).thenComparingLong(Snapshot::sequence))
        .toList();
    return new TableHistory(schemas, snapshots, timeOf(table, "last-updated-ms"));
  }

  static TableHistory ofView(ReplyFields version, List<TableSchema> schemas) {
    return new TableHistory(schemas, List.of(), timeOf(version, "timestamp-ms"));
  }

  Storage storageOf(
      String type, ReplyFields metadata, List<Observed.Partition> partitions, TableSchema current) {
    String location = metadata.textOrEmpty("location");
    List<Observed.Snapshot> writes = snapshots.stream().map(Snapshot::write).toList();
    return new Storage(type, "ICEBERG", location, partitions, writes, schemaChangesUpTo(current));
  }

  private static Snapshot snapshot(ReplyFields fields) {
    Instant time = timeOf(fields, "timestamp-ms");
    JsonNode summary = fields.json().path("summary");
    Observed.Snapshot write = new Observed.Snapshot(
        fields.required("snapshot-id", JsonNode::isIntegralNumber).asLong(),
        time.toString(),
        summary.path("operation").asText(""),
        count(summary.path("added-records")),
        count(summary.path("deleted-records")),
        count(summary.path("total-records")));
    return new Snapshot(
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

  /**
   * A change back to an earlier schema reuses that schema's id, so the current one may come twice.
   */
  private List<Observed.SchemaChange> schemaChangesUpTo(TableSchema current) {
    List<TableSchema> versions = new ArrayList<>(schemas);
    versions.add(current);
    List<Observed.SchemaChange> changes = new ArrayList<>();
    for (int index = 1; index < versions.size(); index++) {
      int id = versions.get(index).id();
      String time = (index < schemas.size() ? firstInForce(id) : lastCommit).toString();
      Map<Integer, Structure.Member> before = versions.get(index - 1).fieldsById();
      Map<Integer, Structure.Member> after = versions.get(index).fieldsById();
      Stream.concat(before.keySet().stream(), after.keySet().stream())
          .distinct()
          .sorted()
          .forEach(field -> {
            String column =
                requireNonNull(after.getOrDefault(field, before.get(field))).name();
            compare(before.get(field), after.get(field))
                .forEach(found -> changes.add(new Observed.SchemaChange(
                    id, time, found.what(), column, found.before(), found.after())));
          });
    }
    return changes;
  }

  /**
   * Iceberg keeps no time for a schema. The first write under it or a later one bounds it, and
   * failing that the last commit.
   */
  private Instant firstInForce(int schemaId) {
    return snapshots.stream()
        .filter(snapshot -> snapshot.schemaId() >= schemaId)
        .map(Snapshot::time)
        .findFirst()
        .orElse(lastCommit);
  }

  private static Stream<FieldChange> compare(
      Structure.@Nullable Member before, Structure.@Nullable Member after) {
    if (before == null) {
      return Stream.of(new FieldChange("added", "", requireNonNull(after).type()));
    }
    if (after == null) {
      return Stream.of(new FieldChange("dropped", before.type(), ""));
    }
    // What happens inside a nested type is told of its own fields.
    boolean nested = !after.members().isEmpty();
    return Stream.of(
            new FieldChange("renamed", before.name(), after.name()),
            new FieldChange("retyped", nested ? "" : before.type(), nested ? "" : after.type()),
            new FieldChange("nullability", nullabilityOf(before), nullabilityOf(after)),
            new FieldChange(
                "documented", Redaction.text(before.comment()), Redaction.text(after.comment())))
        .filter(change -> !change.before().equals(change.after()));
  }

  private static String nullabilityOf(Structure.Member field) {
    return field.nullable() ? "optional" : "required";
  }
}
