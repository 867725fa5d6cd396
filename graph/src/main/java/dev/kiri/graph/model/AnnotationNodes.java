package dev.kiri.graph.model;

import dev.kiri.graph.model.PropertyGraph.Node;
import dev.kiri.planner.observed.Observed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Adds the owners, tags and properties, whose nodes are shared by all that carry them. */
final class AnnotationNodes {
  private final PropertyGraph graph;
  private final Map<String, SortedSet<String>> tagValues = new HashMap<>();

  AnnotationNodes(PropertyGraph graph) {
    this.graph = graph;
  }

  void own(Node owned, List<String> owners) {
    owners.stream()
        .filter(owner -> !owner.isEmpty())
        .forEach(owner ->
            graph.link(owned, GraphSchema.OWNED_BY, graph.add(GraphSchema.OWNER, owner, owner)));
  }

  void setProperties(Node holder, Map<String, String> properties) {
    properties.forEach((key, value) ->
        graph.link(holder, GraphSchema.HAS_PROPERTY, pair(GraphSchema.PROPERTY, key, value)));
  }

  void tag(Node tagged, Map<String, String> tags) {
    tags.forEach((key, value) -> {
      valuesOf(key).add(value);
      graph.link(tagged, GraphSchema.TAGGED_WITH, pair(GraphSchema.TAG, key, value));
    });
  }

  /** Call it once everything is tagged. A policy that lists no value allows any. */
  void govern(Observed.TagPolicy policy) {
    Node node = graph.add(GraphSchema.TAG_POLICY, policy.key(), policy);
    valuesOf(policy.key()).addAll(policy.values());
    for (String value : valuesOf(policy.key())) {
      graph.link(
          node,
          GraphSchema.GOVERNS,
          pair(GraphSchema.TAG, policy.key(), value),
          policy.values().isEmpty() || policy.values().contains(value));
    }
  }

  private SortedSet<String> valuesOf(String key) {
    return tagValues.computeIfAbsent(key, unused -> new TreeSet<>());
  }

  private Node pair(Label<Map.Entry<String, String>> label, String key, String value) {
    String id = key.replace("%", "%25").replace("=", "%3D") + "=" + value;
    return graph.add(label, id, Map.entry(key, value));
  }
}
