package dev.kiri.executor.iceberg;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's writes, and how its schema came to be what it is. */
record TableHistory(TableMetadata table) {
  List<Observed.Snapshot> snapshots() {
    return snapshotsByTime()
        .map(snapshot -> {
          JsonNode summary = snapshot.path("summary");
          return new Observed.Snapshot(
              snapshot.path("snapshot-id").asLong(),
              timeOf(snapshot.path("timestamp-ms")),
              summary.path("operation").asText(""),
              count(summary.path("added-records")),
              count(summary.path("deleted-records")),
              count(summary.path("total-records")));
        })
        .toList();
  }

  /**
   * A change back to an earlier schema reuses that schema's id, so the current one may come twice.
   */
  List<Observed.SchemaChange> schemaChanges() {
    List<JsonNode> versions = new ArrayList<>(table.schemas());
    int stored = versions.size();
    versions.add(table.currentSchema());
    List<Observed.SchemaChange> changes = new ArrayList<>();
    for (int index = 1; index < versions.size(); index++) {
      int id = TableMetadata.idOf(versions.get(index));
      String time =
          index < stored ? firstInForce(id) : timeOf(table.json().path("last-updated-ms"));
      Map<Integer, Structure.Member> before = Fields.byId(versions.get(index - 1));
      Map<Integer, Structure.Member> after = Fields.byId(versions.get(index));
      Stream.concat(before.keySet().stream(), after.keySet().stream())
          .distinct()
          .sorted()
          .forEach(field -> compare(before.get(field), after.get(field), id, time, changes));
    }
    return changes;
  }

  /**
   * Iceberg keeps no time for a schema. The first write under it or a later one bounds it, and
   * failing that the last commit.
   */
  private String firstInForce(int schemaId) {
    return timeOf(snapshotsByTime()
        .filter(snapshot -> TableMetadata.idOf(snapshot) >= schemaId)
        .map(snapshot -> snapshot.path("timestamp-ms"))
        .findFirst()
        .orElse(table.json().path("last-updated-ms")));
  }

  private static void compare(
      Structure.@Nullable Member before,
      Structure.@Nullable Member after,
      int schemaId,
      String time,
      List<Observed.SchemaChange> changes) {
    String column = requireNonNull(after == null ? before : after).name();
    if (before == null || after == null) {
      changes.add(new Observed.SchemaChange(
          schemaId,
          time,
          before == null ? "added" : "dropped",
          column,
          before == null ? "" : before.type(),
          after == null ? "" : after.type()));
      return;
    }
    // What happens inside a nested type is told of its own fields.
    boolean nested = !after.members().isEmpty();
    Stream.of(
            new Observed.SchemaChange(
                schemaId, time, "renamed", column, before.name(), after.name()),
            new Observed.SchemaChange(
                schemaId,
                time,
                "retyped",
                column,
                nested ? "" : before.type(),
                nested ? "" : after.type()),
            new Observed.SchemaChange(
                schemaId,
                time,
                "nullability",
                column,
                before.nullable() ? "optional" : "required",
                after.nullable() ? "optional" : "required"),
            new Observed.SchemaChange(
                schemaId,
                time,
                "documented",
                column,
                Redaction.text(before.comment()),
                Redaction.text(after.comment())))
        .filter(change -> !change.before().equals(change.after()))
        .forEach(changes::add);
  }

  private Stream<JsonNode> snapshotsByTime() {
    return table
        .json()
        .path("snapshots")
        .valueStream()
        .sorted(Comparator.comparingLong(
                (JsonNode snapshot) -> snapshot.path("timestamp-ms").asLong())
            .thenComparingLong(snapshot -> snapshot.path("sequence-number").asLong()));
  }

  private static String timeOf(JsonNode millis) {
    return Instant.ofEpochMilli(millis.asLong()).toString();
  }

  private static @Nullable Long count(JsonNode value) {
    return value.asLong(-1) < 0 ? null : value.asLong();
  }
}
