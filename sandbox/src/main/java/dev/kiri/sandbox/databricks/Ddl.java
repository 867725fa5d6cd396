package dev.kiri.sandbox.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.sandbox.SeedTableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed statement that changes one table. A null column stands for the table itself. */
record Ddl(
    Form form,
    String keyword,
    SeedTableName table,
    @Nullable String column,
    Map<String, String> values) {
  /** What it does, and what {@code values} then holds. */
  enum Form {
    /** COMMENT ON: the text, under the key "". */
    COMMENT,
    /** ALTER COLUMN … COMMENT: texts by the {@link #pathOf path} of a column or field. */
    COLUMN_COMMENTS,
    SET_PROPERTIES,
    UNSET_PROPERTIES,
    /** The principal, under the key "". */
    OWNER,
    SET_TAGS,
    UNSET_TAGS,
    /** SET TAG ON, which does not overwrite. */
    CREATE_TAG,
    /** UNSET TAG ON, which needs the key to be there. */
    DELETE_TAG
  }

  // No name holds it.
  private static final String STEP = "\0";

  static List<String> pathOf(String key) {
    return List.of(key.split(STEP, -1));
  }

  static Ddl parse(SqlTokens sql) {
    String verb = sql.expect("ALTER", "COMMENT ON", "SET TAG ON", "UNSET TAG ON");
    Ddl statement = verb.equals("ALTER") ? alter(sql) : on(verb, sql);
    sql.end();
    return statement;
  }

  String text() {
    return requireNonNull(values.get(""));
  }

  private static Ddl on(String verb, SqlTokens sql) {
    String keyword = sql.expect("TABLE", "VIEW", "COLUMN");
    SeedTableName table = sql.tableName();
    String column = null;
    if (keyword.equals("COLUMN")) {
      sql.expect(".");
      column = sql.identifier();
    }
    if (verb.equals("COMMENT ON")) {
      sql.expect("IS");
      return new Ddl(
          Form.COMMENT,
          keyword,
          table,
          column,
          Map.of("", sql.accept("NULL") ? "" : sql.literal()));
    }
    boolean set = verb.equals("SET TAG ON");
    return new Ddl(
        set ? Form.CREATE_TAG : Form.DELETE_TAG,
        keyword,
        table,
        column,
        Map.of(sql.identifier(), set && sql.accept("=") ? sql.identifier() : ""));
  }

  private static Ddl alter(SqlTokens sql) {
    String keyword = sql.expect("TABLE", "VIEW", "MATERIALIZED VIEW", "STREAMING TABLE");
    SeedTableName table = sql.tableName();
    String column = !keyword.equals("VIEW") && sql.accept("ALTER COLUMN") ? sql.identifier() : null;
    if (sql.accept("SET TAGS")) {
      return new Ddl(Form.SET_TAGS, keyword, table, column, pairs(sql));
    }
    if (sql.accept("UNSET TAGS")) {
      return new Ddl(Form.UNSET_TAGS, keyword, table, column, keys(sql));
    }
    if (column != null) {
      List<Map.Entry<String, String>> comments = new ArrayList<>(List.of(comment(column, sql)));
      while (keyword.equals("TABLE") && sql.accept(",")) {
        comments.add(comment(sql.identifier(), sql));
      }
      return new Ddl(Form.COLUMN_COMMENTS, keyword, table, null, distinct(comments));
    }
    if (sql.accept("SET OWNER TO")) {
      return new Ddl(Form.OWNER, keyword, table, null, Map.of("", sql.identifier()));
    }
    if (!keyword.equals("TABLE") && !keyword.equals("VIEW")) {
      throw sql.syntaxError();
    }
    if (sql.accept("SET TBLPROPERTIES")) {
      return new Ddl(Form.SET_PROPERTIES, keyword, table, null, pairs(sql));
    }
    sql.expect("UNSET TBLPROPERTIES IF EXISTS");
    return new Ddl(Form.UNSET_PROPERTIES, keyword, table, null, keys(sql));
  }

  private static Map.Entry<String, String> comment(String column, SqlTokens sql) {
    StringBuilder path = new StringBuilder(column);
    while (sql.accept(".")) {
      path.append(STEP).append(sql.identifier());
    }
    sql.expect("COMMENT");
    return Map.entry(StoredSecurable.fold(path.toString()), sql.literal());
  }

  private static Map<String, String> pairs(SqlTokens sql) {
    return distinct(sql.bracketed(() -> {
      String key = sql.literal();
      sql.expect("=");
      return Map.entry(key, sql.literal());
    }));
  }

  private static Map<String, String> keys(SqlTokens sql) {
    return distinct(sql.bracketed(() -> Map.entry(sql.literal(), "")));
  }

  private static Map<String, String> distinct(List<Map.Entry<String, String>> entries) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Map.Entry<String, String> entry : entries) {
      if (values.put(entry.getKey(), entry.getValue()) != null) {
        throw ApiError.sql("DUPLICATE_KEY", "Found '" + entry.getKey() + "' twice.");
      }
    }
    return values;
  }
}
