package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import java.util.List;
import java.util.stream.Stream;

/** Renders comments and tags as statements for a warehouse. */
record SqlCalls(String warehouseId, ObjectId table, TableType relation) {
  Call tableComment(Change change) {
    return call(
        CallKind.ASSET_UPSERT,
        "COMMENT ON TABLE %s IS %s".formatted(Sql.name(table), valueOf(change)),
        List.of(change));
  }

  /**
   * Only a Delta table takes several in one statement. COMMENT ON COLUMN needs a newer runtime than
   * ALTER TABLE.
   */
  List<Call> columnComments(List<Change> changes) {
    if (relation == TableType.DELTA_TABLE) {
      return List.of(alterColumns(changes));
    }
    if (relation == TableType.OTHER_TABLE) {
      return changes.stream().map(change -> alterColumns(List.of(change))).toList();
    }
    return changes.stream()
        .map(change -> call(
            CallKind.COLUMN_UPSERT,
            "COMMENT ON COLUMN %s.%s IS %s"
                .formatted(Sql.name(table), columnOf(change), valueOf(change)),
            List.of(change)))
        .toList();
  }

  /** Sets or removes tags of one table or column. */
  Call tags(CallKind kind, List<Change> changes) {
    boolean removes = kind == CallKind.TAG_REMOVE;
    String tags = changes.stream()
        .map(change -> Sql.literal(change.key().name()) + (removes ? "" : " = " + valueOf(change)))
        .collect(joining(", "));
    return call(
        kind,
        "%s %s TAGS (%s)"
            .formatted(
                relation.alter(table, changes.get(0).key().column()),
                removes ? "UNSET" : "SET",
                tags),
        changes);
  }

  private Call alterColumns(List<Change> changes) {
    String comments = changes.stream()
        .map(change -> columnOf(change) + " COMMENT " + valueOf(change))
        .collect(joining(", "));
    return call(
        CallKind.COLUMN_UPSERT,
        "ALTER TABLE %s ALTER COLUMN %s".formatted(Sql.name(table), comments),
        changes);
  }

  private Call call(CallKind kind, String statement, List<Change> changes) {
    return new Call(
        kind, "POST", Warehouse.PATH, Warehouse.request(warehouseId, statement), changes);
  }

  private static String columnOf(Change change) {
    return Sql.name(Stream.concat(
            Stream.of(requireNonNull(change.key().column())), change.key().fieldPath().stream())
        .toArray(String[]::new));
  }

  private static String valueOf(Change change) {
    return Sql.literal(requireNonNullElse(change.after(), ""));
  }
}
