package dev.kiri.graph.neo4j;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes nodes and relationships, and marks each as part of this export. */
record Neo4jWriter(Statements statements) {
  /**
   * Of what someone else made, only the {@code kiri_} properties are set. What another export
   * shares has none of its values cleared.
   */
  private static final String CLAIM = """
      ON CREATE SET it.kiri_created = true
      WITH it, row, coalesce(it.kiri_exports, []) AS marks
      WITH it, row, marks, all(mark IN marks WHERE mark = $mark) AS alone
      SET it += CASE WHEN it.kiri_created THEN row.common.values ELSE {} END,
          it += CASE WHEN it.kiri_created AND alone THEN row.common.cleared ELSE {} END,
          it += row.own.values,
          it += CASE WHEN alone THEN row.own.cleared ELSE {} END,
          it.kiri_basis = row.basis,
          it.kiri_keys = coalesce(it.kiri_keys, []) + [key IN row.keys WHERE NOT key IN coalesce(it.kiri_keys, [])],
          it.kiri_exports = CASE WHEN $mark IN marks THEN marks ELSE marks + $mark END
      """;

  void write(Subgraph graph) {
    createIndexes();
    Map<String, List<Map<String, Object>>> rowsByMerge = new LinkedHashMap<>();
    graph.nodes.forEach((ref, item) -> rowsByMerge
        .computeIfAbsent(
            "MERGE (it:%s {id: row.id})\n".formatted(ref.label().text), merge -> new ArrayList<>())
        .add(row(item, Map.of("id", ref.id()))));
    graph.relationships.forEach((relationship, item) -> rowsByMerge
        .computeIfAbsent(
            "MATCH (a:%s {id: row.from}) MATCH (b:%s {id: row.to}) MERGE (a)-[it:%s]->(b)\n"
                .formatted(
                    relationship.from().label().text,
                    relationship.to().label().text,
                    relationship.link()),
            merge -> new ArrayList<>())
        .add(row(
            item,
            Map.of("from", relationship.from().id(), "to", relationship.to().id()))));
    rowsByMerge.forEach((merge, rows) -> statements.forEachRow(rows, merge + CLAIM));
  }

  /** A plain index on one of neocarta's labels would keep it from adding its own constraint. */
  private void createIndexes() {
    Set<String> indexed = statements
        .run("SHOW RANGE INDEXES YIELD entityType, labelsOrTypes, properties"
            + " WHERE entityType = 'NODE' AND properties = ['id'] RETURN labelsOrTypes[0]")
        .stream()
        .map(index -> index.get(0).asString())
        .collect(Collectors.toSet());
    for (Neo4jLabel label : Neo4jLabel.values()) {
      if (!indexed.contains(label.text)) {
        statements.run(
            label.neocarta
                ? "CREATE CONSTRAINT IF NOT EXISTS FOR (n:%s) REQUIRE n.id IS UNIQUE"
                    .formatted(label.text)
                : "CREATE INDEX IF NOT EXISTS FOR (n:%s) ON (n.id)".formatted(label.text));
      }
    }
    statements.run("CALL db.awaitIndexes()");
  }

  private static Map<String, Object> row(Subgraph.Item item, Map<String, Object> identity) {
    Map<String, Object> row = new HashMap<>(identity);
    row.put("basis", item.provenance);
    row.put("own", properties(item, true));
    row.put("common", properties(item, false));
    row.put("keys", item.properties.keySet().stream().filter(key -> !isOwn(key)).toList());
    return row;
  }

  private static Map<String, Object> properties(Subgraph.Item item, boolean own) {
    Map<String, @Nullable Object> values = new HashMap<>();
    Map<String, @Nullable Object> cleared = new HashMap<>();
    item.properties.forEach((key, value) -> {
      if (isOwn(key) == own) {
        (value == null ? cleared : values).put(key, value);
      }
    });
    return Map.of("values", values, "cleared", cleared);
  }

  private static boolean isOwn(String key) {
    return key.startsWith("kiri_");
  }
}
