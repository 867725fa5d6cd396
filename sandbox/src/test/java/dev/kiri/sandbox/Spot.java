package dev.kiri.sandbox;

import org.jspecify.annotations.Nullable;

/** A table, or one of its columns: something that can carry a comment and tags. */
record Spot(TableName table, @Nullable String column) {
  static Spot of(TableName table) {
    return new Spot(table, null);
  }

  static Spot of(TableName table, String column) {
    return new Spot(table, column);
  }
}
