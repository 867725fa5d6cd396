package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A catalog's tags from {@code information_schema}, in two statements. Those views can lag a write.
 */
final class BulkTags {
  /**
   * For each {@code schema.table}: column, key and value in turn. Flat and with shared strings,
   * since an estate has millions.
   */
  private final Map<String, List<String>> byTable = new HashMap<>();

  BulkTags(Queries queries, String catalog, boolean withColumns) {
    Map<String, String> shared = new HashMap<>();
    BiConsumer<String, Row> add = (column, row) -> {
      List<String> tags = byTable.computeIfAbsent(
          Names.fold(row.text(0) + "." + row.text(1)), unused -> new ArrayList<>());
      for (String text : List.of(column, row.text(2), requireNonNullElse(row.textOrNull(3), ""))) {
        tags.add(shared.computeIfAbsent(text, Function.identity()));
      }
    };
    String views = Sql.identifier(catalog) + ".information_schema";
    queries.forEachRow(
        "SELECT schema_name, table_name, tag_name, tag_value FROM " + views + ".table_tags",
        row -> add.accept(LiveTags.TABLE, row));
    if (withColumns) {
      queries.forEachRow(
          "SELECT schema_name, table_name, tag_name, tag_value, column_name FROM " + views
              + ".column_tags",
          row -> add.accept(row.text(4), row));
    }
  }

  Map<Key, String> of(LiveState table) {
    Map<String, String> spellings = new HashMap<>();
    table.columnTypes().keySet().forEach(column -> spellings.put(Names.fold(column), column));
    List<String> tags =
        byTable.getOrDefault(Names.fold(table.id().schema() + "." + table.id().name()), List.of());
    Map<Key, String> values = new HashMap<>();
    for (int index = 0; index < tags.size(); index += 3) {
      String column = spellings.get(Names.fold(tags.get(index)));
      if (column != null || tags.get(index).isEmpty()) {
        values.put(Key.tag(column, tags.get(index + 1)), tags.get(index + 2));
      }
    }
    return values;
  }
}
