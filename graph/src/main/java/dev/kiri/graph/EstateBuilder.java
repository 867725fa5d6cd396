package dev.kiri.graph;

import static java.util.Objects.requireNonNull;

import dev.kiri.catalog.StoredAssets;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.Observed;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers an estate's datasets, each once, and the flows between them. */
final class EstateBuilder {
  private final DatasetJoin join;
  private final SortedMap<String, Dataset> datasets = new TreeMap<>();
  private final Map<List<Flow.End>, Flow> byEnds = new HashMap<>();

  EstateBuilder(DatasetJoin join) {
    this.join = join;
  }

  /** Call it first: a table that is already there would not get its contract. */
  void addContracts(StoredAssets store, Function<AssetHeader, Optional<ObjectId>> placing) {
    List<NamedAsset> assets = store.all();
    Map<Long, Dataset> byAsset = new HashMap<>();
    for (NamedAsset asset : assets) {
      // Push refuses two assets for one table; here the second simply stands apart.
      ObjectId table = placing
          .apply(asset.header())
          .filter(name -> !datasets.containsKey(name.toString()))
          .orElse(null);
      Dataset dataset = join.of(table, asset.urn(), store.load(asset));
      datasets.put(dataset.id(), dataset);
      byAsset.put(asset.id(), dataset);
    }
    for (NamedAsset asset : assets) {
      Dataset to = requireNonNull(byAsset.get(asset.id()));
      if (!requireNonNull(to.contract()).lineage().isEmpty()) {
        for (Edge edge : store.edgesInto(asset)) {
          Dataset from = requireNonNull(byAsset.get(edge.upstream().id()));
          addFlow(from, edge.upstreamColumn(), to, edge.column(), true);
        }
      }
    }
  }

  /** Added with no contract, if it is new. */
  Dataset datasetAt(ObjectId place) {
    return datasets.computeIfAbsent(place.toString(), id -> join.of(place, null, null));
  }

  void addObserved(Observed.Flow flow) {
    addFlow(
        datasetAt(flow.upstream()),
        flow.upstreamColumn(),
        datasetAt(flow.place()),
        flow.column(),
        false);
  }

  List<Dataset> datasets() {
    return List.copyOf(datasets.values());
  }

  /** Declared and observed edges become one flow for each pair of ends. */
  private void addFlow(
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

  List<Flow> flows() {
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
