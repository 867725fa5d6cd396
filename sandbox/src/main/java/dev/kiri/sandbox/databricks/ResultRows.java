package dev.kiri.sandbox.databricks;

import java.util.List;
import java.util.stream.Stream;

/** What a view holds or a query gives, to be read once. */
record ResultRows(List<String> columns, Stream<List<String>> values) {
  /** Stands for SQL's null. No cell holds this text otherwise. */
  static final String NULL = "\0null";

  int position(String column) {
    int position = columns.indexOf(StoredSecurable.fold(column));
    if (position < 0) {
      throw ApiError.sql(
          "UNRESOLVED_COLUMN", "A column with name `" + column + "` cannot be resolved.");
    }
    return position;
  }
}
