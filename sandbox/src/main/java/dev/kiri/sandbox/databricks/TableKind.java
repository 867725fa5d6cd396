package dev.kiri.sandbox.databricks;

/** A {@code table_type}, with the keyword that ALTER takes for it. */
public enum TableKind {
  MANAGED("TABLE"),
  EXTERNAL("TABLE"),
  MANAGED_SHALLOW_CLONE("TABLE"),
  EXTERNAL_SHALLOW_CLONE("TABLE"),
  FOREIGN("TABLE"),
  VIEW("VIEW"),
  METRIC_VIEW("VIEW"),
  MATERIALIZED_VIEW("MATERIALIZED VIEW"),
  STREAMING_TABLE("STREAMING TABLE");

  final String keyword;

  TableKind(String keyword) {
    this.keyword = keyword;
  }

  boolean isView() {
    return keyword.equals("VIEW");
  }

  boolean isFromPipeline() {
    return this == MATERIALIZED_VIEW || this == STREAMING_TABLE;
  }
}
