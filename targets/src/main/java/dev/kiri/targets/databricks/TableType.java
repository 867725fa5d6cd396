package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.live.Storage;
import org.jspecify.annotations.Nullable;

/** The kinds of table, by the statements they take. */
enum TableType {
  DELTA_TABLE("TABLE", "TABLE"),
  OTHER_TABLE("TABLE", "TABLE"),
  /** ALTER VIEW reaches a column's tags only on the newest runtimes. */
  VIEW("VIEW", "TABLE"),
  METRIC_VIEW("VIEW", "TABLE"),
  MATERIALIZED_VIEW("MATERIALIZED VIEW", "MATERIALIZED VIEW"),
  STREAMING_TABLE("STREAMING TABLE", "STREAMING TABLE"),
  /** Also any kind that kiri does not know. No ALTER statement tags it. */
  FOREIGN("", "");

  private final String keyword;
  private final String columnKeyword;

  TableType(String keyword, String columnKeyword) {
    this.keyword = keyword;
    this.columnKeyword = columnKeyword;
  }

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
    return column == null
        ? "ALTER %s %s".formatted(keyword, Sql.name(table))
        : "ALTER %s %s ALTER COLUMN %s"
            .formatted(columnKeyword, Sql.name(table), Sql.identifier(column));
  }

  /** Materialized views and streaming tables may be the same, but there the server decides. */
  boolean takesCommentsFromItsOwnerOnly() {
    return this == VIEW || this == METRIC_VIEW;
  }

  boolean isRefreshedByAPipeline() {
    return this == MATERIALIZED_VIEW || this == STREAMING_TABLE;
  }
}
