package dev.kiri.graph.kuzu;

import static java.util.stream.Collectors.joining;

import dev.kiri.graph.model.Property;
import dev.kiri.graph.model.PropertyGraph;
import dev.kiri.graph.neo4j.Neo4jServer;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/** A real Neo4j that holds one graph and says what the right answers are. */
final class Neo4jOracle {
  private final GraphDatabaseService database = Neo4jServer.shared().defaultDatabaseService();

  Neo4jOracle(PropertyGraph graph) {
    database.executeTransactionally("MATCH (n) DETACH DELETE n");
    try (Transaction transaction = database.beginTx()) {
      Map<String, Node> added = new HashMap<>();
      for (PropertyGraph.Nodes nodes : graph.nodes()) {
        nodes.rowsById().forEach((id, row) -> {
          Node node = transaction.createNode(Label.label(nodes.label().name()));
          node.setProperty("id", id);
          set(node, nodes.label().properties(), row.subList(1, row.size()));
          added.put(nodes.label().name() + id, node);
        });
      }
      for (PropertyGraph.Edges edges : graph.edges()) {
        RelationshipType type = RelationshipType.withName(edges.relationship().name());
        edges
            .rows()
            .forEach((ends, rows) -> rows.forEach(row -> set(
                added
                    .get(ends.from() + row.get(0))
                    .createRelationshipTo(added.get(ends.to() + row.get(1)), type),
                edges.relationship().properties(),
                row.subList(2, row.size()))));
      }
      transaction.commit();
    }
  }

  List<String> ask(String cypher) {
    try (Transaction transaction = database.beginTx();
        Result result = transaction.execute(cypher)) {
      return result.stream()
          .map(row -> line(result.columns().stream().map(row::get).toList()))
          .toList();
    }
  }

  /** A row of either engine, without the order of a collected list or the width of a number. */
  static String line(List<Object> row) {
    return row.stream().map(Neo4jOracle::cell).collect(joining("|"));
  }

  private static String cell(Object value) {
    if (value instanceof Entity entity) {
      return cell(entity.getAllProperties());
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, String> sorted = new TreeMap<>();
      map.forEach((key, item) -> sorted.put(key.toString(), cell(item)));
      sorted.remove("_label");
      return sorted.toString();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Neo4jOracle::cell).sorted().toList().toString();
    }
    if (value instanceof Number number) {
      return String.format(Locale.ROOT, "%.6f", number.doubleValue()).replaceFirst("\\.?0+$", "");
    }
    if (value instanceof ZonedDateTime time) {
      return cell(time.toInstant().toString());
    }
    return value instanceof String ? "'" + value + "'" : String.valueOf(value);
  }

  private static void set(Entity entity, List<? extends Property<?>> properties, List<Object> row) {
    for (int at = 0; at < row.size(); at++) {
      Object value = row.get(at);
      if (value != null) {
        boolean time = properties.get(at).type() == Property.Type.TIMESTAMP;
        entity.setProperty(
            properties.get(at).name(), time ? ZonedDateTime.parse(value.toString()) : value);
      }
    }
  }
}
