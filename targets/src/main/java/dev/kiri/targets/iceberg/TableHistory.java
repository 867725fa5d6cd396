package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Structure;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import java.time.Instant;
import java.util.ArrayList;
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
  /** A count is null where the writer gave none. */
  record Snapshot(
      long id,
      Instant time,
      long sequence,
      int schemaId,
      String operation,
      @Nullable Long added,
      @Nullable Long deleted,
      @Nullable Long total) {}

  List<Observed.Snapshot> writes() {
    return snapshots.stream()
        .map(snapshot -> new Observed.Snapshot(
            snapshot.id(),
            snapshot.time().toString(),
            snapshot.operation(),
            snapshot.added(),
            snapshot.deleted(),
            snapshot.total()))
        .toList();
  }

  /**
   * A change back to an earlier schema reuses that schema's id, so the current one may come twice.
   */
  List<Observed.SchemaChange> schemaChangesUpTo(TableSchema current) {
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
          .forEach(field -> compare(before.get(field), after.get(field), id, time, changes));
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
}
