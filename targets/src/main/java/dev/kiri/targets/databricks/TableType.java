package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.live.Storage;
import org.jspecify.annotations.Nullable;

/** The kinds of table, by the statements they take. */
enum TableType {
  DELTA_TABLE,
  OTHER_TABLE,
  VIEW,
  METRIC_VIEW,
  MATERIALIZED_VIEW,
  STREAMING_TABLE,
  /** Also any kind that kiri does not know. No ALTER statement tags it. */
  FOREIGN;

  static TableType of(Storage table) {
    return switch (table.type()) {
      case "MANAGED", "EXTERNAL", "MANAGED_SHALLOW_CLONE", "EXTERNAL_SHALLOW_CLONE" ->
        table.isDelta() ? DELTA_TABLE : OTHER_TABLE;
      case "VIEW" -> VIEW;
      case "METRIC_VIEW" -> METRIC_VIEW;
      case "MATERIALIZED_VIEW" -> MATERIALIZED_VIEW;
      case "STREAMING_TABLE" -> STREAMING_TABLE;
      default -> FOREIGN;
    };
  }

  /** The start of a statement that alters the tags of the table or of a column. */
  String alter(ObjectId table, @Nullable String column) {
    String keyword = switch (this) {
      case MATERIALIZED_VIEW, STREAMING_TABLE -> name().replace('_', ' ');
      // ALTER VIEW reaches a column's tags only on the newest runtimes.
      case VIEW, METRIC_VIEW -> column == null ? "VIEW" : "TABLE";
      default -> "TABLE";
    };
    String start = "ALTER %s %s".formatted(keyword, Sql.name(table));
    return column == null ? start : start + " ALTER COLUMN " + Sql.identifier(column);
  }

  /** Materialized views and streaming tables may be the same, but there the server decides. */
  boolean takesCommentsFromItsOwnerOnly() {
    return this == VIEW || this == METRIC_VIEW;
  }

  boolean isRefreshedByAPipeline() {
    return this == MATERIALIZED_VIEW || this == STREAMING_TABLE;
  }
}
