package dev.kiri.graph.neo4j;

import dev.kiri.graph.export.ExportCoverage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Takes back what an earlier run of this export wrote and the estate no longer holds. */
record Neo4jPruner(Statements statements, ExportCoverage coverage) {
  /** kiri made it, no other export has it, and nobody has added a property. */
  private static final String ONLY_OURS = """
      it.kiri_created AND it.kiri_exports = [$mark]
      AND all(key IN keys(it) WHERE key = 'id' OR key STARTS WITH 'kiri_' OR key IN it.kiri_keys)
      """;

  /**
   * When its last export lets go of it, what survives loses the facts that kiri kept up to date.
   */
  private static final String RELEASE = """
      SET it.kiri_exports = [mark IN it.kiri_exports WHERE mark <> $mark]
      WITH it, row WHERE it.kiri_exports = [] SET it += row.cleared
      """;

  // An element id may be reused between transactions, so the ends are checked too.
  private static final String RELATIONSHIP = """
      MATCH (a)-[it]->(b) WHERE elementId(it) = row.element
      AND a.id = row.from AND b.id = row.to AND $mark IN it.kiri_exports
      """;

  Neo4jExport.Report leaveOnly(Subgraph graph) {
    withdrawRelationships(graph);
    Map<Neo4jLabel, Set<String>> wanted = graph.nodes.keySet().stream()
        .collect(Collectors.groupingBy(
            Subgraph.Ref::label, Collectors.mapping(Subgraph.Ref::id, Collectors.toSet())));
    int removed = 0;
    int shared = 0;
    int unread = 0;
    for (Neo4jLabel label : Neo4jLabel.values()) {
      List<Map<String, Object>> gone = new ArrayList<>();
      for (Record node : statements.run("""
          MATCH (it:%s) WHERE $mark IN it.kiri_exports
          RETURN it.id AS id, it.kiri_basis AS basis, keys(it) AS keys,
            EXISTS { (it)-[held]-() WHERE $mark IN held.kiri_exports } AS held
          """.formatted(label.text))) {
        if (wanted.getOrDefault(label, Set.of()).contains(node.get("id").asString(""))) {
          continue;
        }
        if (isGone(node) && !node.get("held").asBoolean()) {
          gone.add(Map.of("id", node.get("id"), "cleared", ownProperties(node)));
        } else {
          unread++;
        }
      }
      String match =
          "MATCH (it:%s {id: row.id}) WHERE $mark IN it.kiri_exports\n".formatted(label.text);
      int deleted = statements.forEachRow(
          gone,
          match + "AND size(labels(it)) = 1 AND NOT EXISTS { (it)--() } AND " + ONLY_OURS
              + "DELETE it");
      statements.forEachRow(gone, match + RELEASE);
      removed += deleted;
      shared += gone.size() - deleted;
    }
    return new Neo4jExport.Report(
        graph.nodes.size(), graph.relationships.size(), removed, shared, unread);
  }

  private void withdrawRelationships(Subgraph graph) {
    // A nested namespace and a table can have one id, so their labels tell them apart.
    Map<List<String>, List<Subgraph.Relationship>> wanted = graph.relationships.keySet().stream()
        .collect(Collectors.groupingBy(
            link -> List.of(link.from().id(), link.link().name(), link.to().id())));
    List<Map<String, Object>> gone = new ArrayList<>();
    for (Neo4jRelationship link : Neo4jRelationship.values()) {
      for (Record found : statements.run("""
          MATCH (a)-[it:%s]->(b) WHERE $mark IN it.kiri_exports
          RETURN elementId(it) AS element, toString(a.id) AS from, toString(b.id) AS to,
            it.kiri_basis AS basis, keys(it) AS keys, labels(a) AS starts, labels(b) AS ends
          """.formatted(link))) {
        String from = found.get("from").asString("");
        String to = found.get("to").asString("");
        boolean isWanted = wanted.getOrDefault(List.of(from, link.name(), to), List.of()).stream()
            .anyMatch(one -> found.get("starts").asList().contains(one.from().label().text)
                && found.get("ends").asList().contains(one.to().label().text));
        if (!isWanted && isGone(found)) {
          gone.add(Map.of(
              "element",
              found.get("element"),
              "from",
              from,
              "to",
              to,
              "cleared",
              ownProperties(found)));
        }
      }
    }
    statements.forEachRow(gone, RELATIONSHIP + "AND " + ONLY_OURS + "DELETE it");
    statements.forEachRow(gone, RELATIONSHIP + RELEASE);
  }

  private boolean isGone(Record item) {
    return coverage.includes(item.get("basis").asString(""));
  }

  /** Each as null. {@code kiri_created} stays, so that kiri updates the item if it comes back. */
  private static Map<String, @Nullable Object> ownProperties(Record item) {
    Map<String, @Nullable Object> cleared = new HashMap<>();
    item.get("keys").asList(key -> key.asString()).stream()
        .filter(key -> key.startsWith("kiri_") && !key.equals("kiri_created"))
        .forEach(key -> cleared.put(key, null));
    return cleared;
  }
}
