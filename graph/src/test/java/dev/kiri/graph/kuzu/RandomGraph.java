package dev.kiri.graph.kuzu;

import dev.kiri.graph.model.Projection;
import dev.kiri.graph.model.Property;
import dev.kiri.graph.model.PropertyGraph;
import dev.kiri.graph.model.Relationship.Ends;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A graph in kiri's model with many nulls, repeated values, lone nodes and a cycle. */
final class RandomGraph {
  static final List<String> TEXTS =
      List.of("gold", "silver", "Email", "id", "", "customer billing address", "a_b.c", "café");

  private static final Map<String, Integer> SIZES =
      Map.of("Schema", 4, "Asset", 14, "Attribute", 40, "Owner", 4, "Tag", 5, "Finding", 6);

  private final PropertyGraph graph = Projection.of(Estates.chain(List.of(), false));
  private final Random random;
  private final int scale;

  private RandomGraph(long seed) {
    random = new Random(seed);
    // Kuzu works on 2,048 rows at a time, so some graphs have more columns than that.
    scale = seed % 5 == 4 ? 60 : 1;
  }

  static PropertyGraph of(long seed) {
    RandomGraph builder = new RandomGraph(seed);
    builder.graph.nodes().forEach(builder::addNodes);
    builder.graph.edges().forEach(builder::addEdges);
    return builder.graph;
  }

  private void addNodes(PropertyGraph.Nodes nodes) {
    String label = nodes.label().name();
    for (int at = 0; at < scale * SIZES.getOrDefault(label, 0); at++) {
      nodes.rowsById().put(label + at, row(nodes.label().properties(), label + at));
    }
  }

  private void addEdges(PropertyGraph.Edges edges) {
    for (Ends ends : edges.relationship().ends()) {
      int sources = scale * SIZES.getOrDefault(ends.from(), 0);
      int targets = scale * SIZES.getOrDefault(ends.to(), 0);
      String name = edges.relationship().name();
      int count = sources == 0 || targets == 0 ? 0 : Math.max(sources, targets) * 9 / 10;
      for (int at = 0; at < count; at++) {
        int from = random.nextInt(sources);
        int to = random.nextInt(targets);
        // Lineage has no cycle, so that open paths run. Foreign keys may have one.
        if (!name.equals("FLOWS_TO") || from != to) {
          boolean swap = name.equals("FLOWS_TO") && to < from;
          edges
              .rows()
              .get(ends)
              .add(row(
                  edges.relationship().properties(),
                  ends.from() + (swap ? to : from),
                  ends.to() + (swap ? from : to)));
        }
      }
    }
  }

  private List<Object> row(List<? extends Property<?>> properties, String... ids) {
    List<Object> row = new ArrayList<>(List.of(ids));
    for (Property<?> property : properties) {
      // Kuzu stores a column that is null throughout, or never, in other ways.
      boolean absent = property.name().equals("domain")
          || property.name().equals("readers")
          || (!List.of("name", "pii").contains(property.name()) && random.nextInt(4) == 0);
      row.add(absent ? null : value(property.type()));
    }
    return row;
  }

  private Object value(Property.Type type) {
    return switch (type) {
      case STRING -> TEXTS.get(random.nextInt(TEXTS.size()));
      case INT64 -> (long) random.nextInt(5);
      case BOOL -> random.nextBoolean();
      case TIMESTAMP -> "2026-0%d-01T10:00:00Z".formatted(1 + random.nextInt(5));
    };
  }
}
