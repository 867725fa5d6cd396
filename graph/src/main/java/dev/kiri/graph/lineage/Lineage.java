package dev.kiri.graph.lineage;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An estate's datasets and flows, indexed for walking. */
public final class Lineage {
  /** Which way to walk. */
  public enum Direction {
    UPSTREAM,
    DOWNSTREAM;

    Flow.End near(Flow flow) {
      return this == DOWNSTREAM ? flow.from() : flow.to();
    }

    Flow.End far(Flow flow) {
      return this == DOWNSTREAM ? flow.to() : flow.from();
    }
  }

  /**
   * One step of a walk.
   *
   * @param first true on the step by which the walk first reached its far end, which is then a
   *     shortest way there
   */
  public record Hop(Flow.End near, Flow.End far, Flow flow, int depth, boolean first) {}

  private final Estate estate;
  private final Map<String, Dataset> datasets = new HashMap<>();
  private final Map<Flow.End, List<Flow>> flowsByEnd = new HashMap<>();
  private final Set<List<String>> pairsWithColumns = new HashSet<>();

  public Lineage(Estate estate) {
    this.estate = estate;
    estate.all().forEach(dataset -> datasets.put(dataset.id(), dataset));
    for (Flow flow : estate.flows()) {
      Stream.of(flow.from(), flow.to())
          .forEach(end ->
              flowsByEnd.computeIfAbsent(end, unused -> new ArrayList<>()).add(flow));
      if (flow.joinsColumns()) {
        pairsWithColumns.add(flow.datasets());
      }
    }
  }

  public Estate estate() {
    return estate;
  }

  /** The one asset or column that a user names. */
  public Flow.End find(Reference reference) {
    return new AssetFinder(estate).find(reference);
  }

  public Dataset datasetOf(Flow.End end) {
    return requireNonNull(datasets.get(end.dataset()));
  }

  /** Empty for a whole asset, and for a column of which only lineage knows. */
  public Optional<Attribute> attributeOf(Flow.End end) {
    return end.column() == null ? Optional.empty() : datasetOf(end).attribute(end.column());
  }

  public @Nullable String classificationOf(Flow.End end) {
    return end.column() == null
        ? datasetOf(end).classification()
        : attributeOf(end).map(Attribute::classification).orElse(null);
  }

  /** False for an asset that only lineage names, and for a column that its table has since lost. */
  public boolean isKnown(Flow.End end) {
    Dataset dataset = datasetOf(end);
    return dataset.isKnown()
        && (end.column() == null || dataset.live() == null || attributeOf(end).isPresent());
  }

  public boolean isPii(Flow.End end) {
    return end.column() == null
        ? datasetOf(end).pii()
        : attributeOf(end).filter(Attribute::pii).isPresent();
  }

  /** Every hop within a depth, nearest first. Each end is left once, so a cycle ends the walk. */
  public List<Hop> walk(Flow.End start, Direction direction, int depth) {
    List<Hop> hops = new ArrayList<>();
    Set<Flow.End> reached = new HashSet<>(Set.of(start));
    List<Flow.End> frontier = List.of(start);
    for (int distance = 1; distance <= depth && !frontier.isEmpty(); distance++) {
      List<Flow.End> next = new ArrayList<>();
      for (Flow.End end : frontier) {
        for (Flow flow : onwards(end, direction)) {
          boolean first = reached.add(direction.far(flow));
          hops.add(new Hop(end, direction.far(flow), flow, distance, first));
          if (first) {
            next.add(direction.far(flow));
          }
        }
      }
      frontier = next;
    }
    return hops;
  }

  /** A walk in each of some directions, upstream first. */
  public Map<Direction, List<Hop>> walks(Flow.End start, Predicate<Direction> wanted, int depth) {
    Map<Direction, List<Hop>> walks = new EnumMap<>(Direction.class);
    Stream.of(Direction.values())
        .filter(wanted)
        .forEach(direction -> walks.put(direction, walk(start, direction, depth)));
    return walks;
  }

  /** The flows that leave an end in a direction. */
  public List<Flow> leaving(Flow.End end, Direction direction) {
    return flowsByEnd.getOrDefault(end, List.of()).stream()
        .filter(flow -> direction.near(flow).equals(end))
        .toList();
  }

  /** Whether anything is known of which columns a flow between two assets carries. */
  public boolean hasColumns(Flow flow) {
    return pairsWithColumns.contains(flow.datasets());
  }

  /** A flow between assets that says nothing of columns may carry any of them. */
  private List<Flow> onwards(Flow.End end, Direction direction) {
    Stream<Flow> unmapped = end.column() == null
        ? Stream.empty()
        : leaving(new Flow.End(end.dataset(), null), direction).stream()
            .filter(flow -> !hasColumns(flow));
    return Stream.concat(leaving(end, direction).stream(), unmapped).toList();
  }
}
