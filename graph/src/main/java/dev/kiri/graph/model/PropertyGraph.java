package dev.kiri.graph.model;

import static java.util.Objects.requireNonNull;

import dev.kiri.graph.model.Relationship.Ends;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Nodes and edges of the sorts in {@link GraphSchema}, in the order they were added. */
public final class PropertyGraph {
  /** A node that has been added. */
  record Node(String label, String id) {}

  /** The nodes of one label. A row holds the id, then the properties. */
  public record Nodes(Label<?> label, Map<String, List<@Nullable Object>> rowsById) {}

  /** The edges of one relationship. A row holds the ids of the two ends, then the properties. */
  public record Edges(Relationship<?> relationship, Map<Ends, List<List<@Nullable Object>>> rows) {}

  private final Map<String, Nodes> nodes = new LinkedHashMap<>();
  private final Map<String, Edges> edges = new LinkedHashMap<>();

  PropertyGraph() {
    GraphSchema.LABELS.forEach(
        label -> nodes.put(label.name(), new Nodes(label, new LinkedHashMap<>())));
    for (Relationship<?> relationship : GraphSchema.RELATIONSHIPS) {
      Edges sort = new Edges(relationship, new LinkedHashMap<>());
      relationship.ends().forEach(ends -> sort.rows().put(ends, new ArrayList<>()));
      edges.put(relationship.name(), sort);
    }
  }

  /** Adds a node, unless the label has one with this id. */
  <T> Node add(Label<T> label, String id, T described) {
    requireNonNull(nodes.get(label.name()))
        .rowsById()
        .computeIfAbsent(id, key -> row(List.of(id), label.properties(), described));
    return new Node(label.name(), id);
  }

  <T> void link(Node from, Relationship<T> relationship, Node to, T described) {
    Edges sort = requireNonNull(edges.get(relationship.name()));
    requireNonNull(sort.rows().get(new Ends(from.label(), to.label())), relationship.name())
        .add(row(List.of(from.id(), to.id()), relationship.properties(), described));
  }

  void link(Node from, Relationship<Node> plain, Node to) {
    link(from, plain, to, to);
  }

  public Collection<Nodes> nodes() {
    return nodes.values();
  }

  public Collection<Edges> edges() {
    return edges.values();
  }

  private static <T> List<@Nullable Object> row(
      List<String> ids, List<Property<T>> properties, T described) {
    List<@Nullable Object> row = new ArrayList<>(ids.size() + properties.size());
    row.addAll(ids);
    properties.forEach(property -> row.add(property.value().apply(described)));
    return row;
  }
}
