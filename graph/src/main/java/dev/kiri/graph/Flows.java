package dev.kiri.graph;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Merges declared and observed edges into one flow for each pair of ends. */
final class Flows {
  private final Map<List<Flow.End>, Flow> byEnds = new HashMap<>();

  void add(
      Dataset from,
      @Nullable String fromColumn,
      Dataset to,
      @Nullable String toColumn,
      boolean declared) {
    Flow.End start = end(from, fromColumn);
    Flow.End finish = end(to, toColumn);
    // A table that is merged into reads itself, which says nothing about where data goes.
    if (!from.id().equals(to.id())) {
      merge(new Flow(end(from, null), end(to, null), declared, !declared));
    }
    if (fromColumn != null && toColumn != null && !start.equals(finish)) {
      merge(new Flow(start, finish, declared, !declared));
    }
  }

  List<Flow> toList() {
    return byEnds.values().stream()
        .sorted(Comparator.comparing(Flow::from).thenComparing(Flow::to))
        .toList();
  }

  private void merge(Flow flow) {
    byEnds.merge(
        List.of(flow.from(), flow.to()),
        flow,
        (one, other) -> new Flow(
            one.from(),
            one.to(),
            one.declared() || other.declared(),
            one.observed() || other.observed()));
  }

  private static Flow.End end(Dataset dataset, @Nullable String column) {
    return new Flow.End(
        dataset.id(),
        column == null ? null : dataset.attribute(column).map(Attribute::name).orElse(column));
  }
}
