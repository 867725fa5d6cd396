package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The external metadata objects and the relationships that run through them. */
final class LineageGraph {
  /** The two ends identify a relationship. */
  record Edge(StoredSecurable source, StoredSecurable target) {}

  private static final int MOST_OBJECTS = 10_000;
  private static final int MOST_EDGES = 100_000;

  final Children<StoredExternalObject> objects;
  private final Map<Edge, ObjectNode> details = new HashMap<>();
  private final Map<StoredSecurable, Set<Edge>> touching = new HashMap<>();
  private int objectCount;

  LineageGraph(Children<StoredExternalObject> objects) {
    this.objects = objects;
  }

  void add(StoredExternalObject object) {
    if (objectCount == MOST_OBJECTS) {
      throw full(MOST_OBJECTS + " external metadata objects");
    }
    objects.add(object);
    objectCount++;
  }

  void remove(StoredExternalObject object) {
    edgesOf(object).forEach(this::disconnect);
    touching.remove(object);
    objects.remove(object);
    objectCount--;
  }

  void connect(Edge edge, ObjectNode columnsAndProperties) {
    if (details.containsKey(edge)) {
      throw ApiError.duplicate("The external lineage relationship");
    }
    if (details.size() == MOST_EDGES) {
      throw full(MOST_EDGES + " external lineage relationships");
    }
    details.put(edge, columnsAndProperties);
    ends(edge).forEach(edges -> edges.add(edge));
  }

  void disconnect(Edge edge) {
    details.remove(edge, detailsOf(edge));
    ends(edge).forEach(edges -> edges.remove(edge));
  }

  ObjectNode detailsOf(Edge edge) {
    ObjectNode found = details.get(edge);
    if (found == null) {
      throw ApiError.missing("NOT_FOUND", "The external lineage relationship");
    }
    return found;
  }

  List<Edge> edgesOf(StoredSecurable end) {
    return List.copyOf(touching.getOrDefault(end, Set.of()));
  }

  private Stream<Set<Edge>> ends(Edge edge) {
    return Stream.of(edge.source(), edge.target())
        .map(end -> touching.computeIfAbsent(end, unused -> new LinkedHashSet<>()));
  }

  private static ApiError full(String limit) {
    return new ApiError(400, "QUOTA_EXCEEDED", "A metastore can hold at most " + limit + ".");
  }
}
