package dev.kiri.graph.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  private final Map<String, Dataset> datasets = new LinkedHashMap<>();
  private final Map<Flow.End, List<Flow>> flowsByEnd = new HashMap<>();
  private final Set<List<String>> pairsWithColumns = new HashSet<>();

  public Lineage(Estate estate) {
    estate.datasets().forEach(dataset -> datasets.put(dataset.id(), dataset));
    for (Flow flow : estate.flows()) {
      Stream.of(flow.from(), flow.to())
          .forEach(end ->
              flowsByEnd.computeIfAbsent(end, unused -> new ArrayList<>()).add(flow));
      if (flow.joinsColumns()) {
        pairsWithColumns.add(flow.datasets());
      }
    }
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

  /** The one asset or column that a user names. */
  public Flow.End find(Reference reference) {
    List<Dataset> exact = datasets.values().stream()
        .filter(dataset -> reference.type() == null
            ? dataset.id().equals(reference.name())
            : Urns.of(reference.type(), reference.name()).equals(dataset.urn()))
        .toList();
    List<Dataset> found = exact.isEmpty()
        ? datasets.values().stream()
            .filter(dataset -> matches(reference, dataset))
            .toList()
        : exact;
    if (found.isEmpty()) {
      throw new UsageException("neither a contract nor a pull knows '%s'%s"
          .formatted(
              reference.text(),
              Suggestions.closest(
                      reference.name(),
                      datasets.values().stream().map(Dataset::name).toList())
                  .map("; did you mean '%s'?"::formatted)
                  .orElse("")));
    }
    if (found.size() > 1) {
      throw new UsageException("'%s' is ambiguous; use one of: %s"
          .formatted(reference.text(), found.stream().map(Dataset::id).collect(joining(", "))));
    }
    Dataset dataset = found.get(0);
    String typed = reference.column();
    if (typed == null) {
      return new Flow.End(dataset.id(), null);
    }
    return dataset
        .attribute(typed)
        .or(() -> dataset.attributes().stream()
            .filter(column -> column.declared() != null
                && column.declared().logicalName().equalsIgnoreCase(typed))
            .findFirst())
        .map(column -> new Flow.End(dataset.id(), column.name()))
        .or(() -> Optional.of(new Flow.End(dataset.id(), typed)).filter(flowsByEnd::containsKey))
        .orElseThrow(
            () -> new UsageException("%s has no column '%s'".formatted(dataset.id(), typed)));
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

  private static boolean matches(Reference reference, Dataset dataset) {
    Asset contract = dataset.contract();
    boolean named = dataset.name().equalsIgnoreCase(reference.name())
        || (contract != null && contract.header().logicalName().equalsIgnoreCase(reference.name()));
    if (reference.type() != null) {
      return named
          && reference
              .type()
              .equals(contract == null ? dataset.layer() : contract.header().type());
    }
    return named || (dataset.table() != null && reference.names(dataset.table()));
  }
}
