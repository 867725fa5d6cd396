package dev.kiri.catalog;

import org.jooq.BatchBindStep;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** One statement, run for many rows. */
final class Batch {
  private final BatchBindStep rows;

  Batch(DSLContext sql, Query statement) {
    rows = sql.batch(statement);
  }

  /** Rows give a value for each of the table's columns, in order. */
  static Batch insertInto(DSLContext sql, Table<?> table) {
    return new Batch(
        sql, sql.insertInto(table, table.fields()).values(new Object[table.fields().length]));
  }

  /** Rows give a value for each column of the key, in order. */
  static Batch deleteFrom(DSLContext sql, Table<?> table, Field<?>... key) {
    return new Batch(sql, sql.deleteFrom(table).where(DSL.row(key).eq(new Object[key.length])));
  }

  @SuppressWarnings("CheckReturnValue") // bind returns the same batch
  void add(@Nullable Object... values) {
    rows.bind(values);
  }

  void run() {
    // With no rows, jOOQ would run the statement once with its placeholder values.
    if (rows.size() > 0) {
      rows.execute();
    }
  }
}
