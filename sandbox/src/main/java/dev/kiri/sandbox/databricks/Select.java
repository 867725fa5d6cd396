package dev.kiri.sandbox.databricks;

import dev.kiri.sandbox.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code SELECT a, b FROM view [WHERE a = :x AND b IN (:y, 'z')] [LIMIT n]}.
 *
 * @param conditions each a column and the values it may have
 */
record Select(
    List<String> columns,
    TableName view,
    List<Map.Entry<String, List<String>>> conditions,
    long limit) {
  /** Parses what follows the keyword SELECT. */
  static Select parse(SqlTokens sql, Map<String, String> parameters) {
    List<String> columns = sql.commaList(sql::identifier);
    sql.expect("FROM");
    TableName view = sql.tableName();
    List<Map.Entry<String, List<String>>> conditions = new ArrayList<>();
    while (sql.accept(conditions.isEmpty() ? "WHERE" : "AND")) {
      String column = sql.identifier();
      conditions.add(Map.entry(
          column,
          sql.expect("=", "IN").equals("=")
              ? List.of(value(sql, parameters))
              : sql.bracketed(() -> value(sql, parameters))));
    }
    long limit = sql.accept("LIMIT") ? Paging.number(sql.identifier()) : Long.MAX_VALUE;
    sql.end();
    return new Select(columns, view, conditions, limit);
  }

  Rows over(Rows source) {
    Stream<List<String>> rows = source.values();
    for (Map.Entry<String, List<String>> condition : conditions) {
      int position = position(source, condition.getKey());
      rows = rows.filter(row -> condition.getValue().contains(row.get(position)));
    }
    List<Integer> positions =
        columns.stream().map(column -> position(source, column)).toList();
    return new Rows(
        columns, rows.limit(limit).map(row -> positions.stream().map(row::get).toList()));
  }

  private static int position(Rows source, String column) {
    int position = source.columns().indexOf(Securable.fold(column));
    if (position < 0) {
      throw ApiError.sql(
          "UNRESOLVED_COLUMN", "A column with name `" + column + "` cannot be resolved.");
    }
    return position;
  }

  private static String value(SqlTokens sql, Map<String, String> parameters) {
    if (!sql.accept(":")) {
      return sql.literal();
    }
    String name = sql.identifier();
    String value = parameters.get(name);
    if (value == null) {
      throw ApiError.sql("UNBOUND_SQL_PARAMETER", "Found the unbound parameter: " + name + ".");
    }
    return value;
  }
}
