package dev.kiri.graph.check;

import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows PII from where it enters the estate to each column that it reaches, or to a waiver. */
record PiiPaths(Lineage lineage, CheckWaivers waivers) {
  /** One shortest path for each reached column that is not marked. */
  List<List<Flow>> toUnmarkedColumns() {
    List<Flow.End> marked = lineage.estate().flows().stream()
        .filter(Flow::joinsColumns)
        .map(Flow::from)
        .distinct()
        .filter(lineage::isPii)
        .toList();
    Map<Flow.End, Flow> reachedBy = new HashMap<>();
    Set<Flow.End> visited = new HashSet<>();
    List<Flow.End> origins = marked.stream()
        .filter(column -> lineage.leaving(column, Lineage.Direction.UPSTREAM).stream()
            .noneMatch(flow -> lineage.isPii(flow.from())))
        .toList();
    spread(origins, visited, reachedBy);
    // The rest are marked further down, or lie on a cycle.
    marked.forEach(column -> spread(List.of(column), visited, reachedBy));
    return reachedBy.keySet().stream()
        .filter(column -> !lineage.isPii(column) && lineage.isKnown(column))
        .map(column -> pathTo(column, reachedBy))
        .toList();
  }

  private void spread(
      List<Flow.End> origins, Set<Flow.End> visited, Map<Flow.End, Flow> reachedBy) {
    Deque<Flow.End> open = new ArrayDeque<>();
    origins.stream().filter(visited::add).forEach(open::add);
    while (!open.isEmpty()) {
      for (Flow flow : lineage.leaving(open.pop(), Lineage.Direction.DOWNSTREAM)) {
        if (visited.add(flow.to())) {
          reachedBy.put(flow.to(), flow);
          if (!waivers.endsLeakAt(flow.to())) {
            open.add(flow.to());
          }
        }
      }
    }
  }

  private static List<Flow> pathTo(Flow.End column, Map<Flow.End, Flow> reachedBy) {
    Deque<Flow> path = new ArrayDeque<>();
    for (Flow flow = reachedBy.get(column); flow != null; flow = reachedBy.get(flow.from())) {
      path.push(flow);
    }
    return List.copyOf(path);
  }
}
