package dev.kiri.graph;

import static java.util.Objects.requireNonNull;

import dev.kiri.catalog.StoredAssets;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.UndescribedTables;
import dev.kiri.planner.observed.Observed;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers an estate's datasets, each once, and the flows between them. */
final class EstateBuilder {
  private final DatasetJoin join;
  private final SortedMap<String, Dataset> datasets = new TreeMap<>();
  private final Map<List<Flow.End>, Flow> byEnds = new HashMap<>();

  EstateBuilder(DatasetJoin join) {
    this.join = join;
  }

  /** Call it first: an object that is already there would not get its contract. */
  void addContracts(EstateSource source) {
    StoredAssets store = new StoredAssets(source.database());
    UndescribedTables undescribed = UndescribedTables.of(source.project());
    List<NamedAsset> assets = store.all();
    Map<Long, Dataset> byAsset = new HashMap<>();
    for (NamedAsset asset : assets) {
      // Push refuses two assets for one object; here the second simply stands apart.
      ObjectId place = source
          .placing()
          .apply(asset.header())
          .filter(name -> !datasets.containsKey(Dataset.idOf(name)))
          .orElse(null);
      Dataset dataset = join.of(place, asset.urn(), store.load(asset).inEnv(source.env()));
      datasets.put(dataset.id(), dataset);
      byAsset.put(asset.id(), dataset);
    }
    for (NamedAsset asset : assets) {
      Dataset to = requireNonNull(byAsset.get(asset.id()));
      List<LineageRef> lineage = requireNonNull(to.contract()).lineage();
      if (!lineage.isEmpty()) {
        List<Edge> described = store.edgesInto(asset);
        for (Edge edge : described) {
          Dataset from = requireNonNull(byAsset.get(edge.upstream().id()));
          addFlow(from, edge.upstreamColumn(), to, edge.column(), true);
        }
        for (UndescribedTables.Inflow inflow :
            undescribed.edgesInto(asset, lineage, described, source.env())) {
          addFlow(
              datasetAt(source.stored(inflow.table())),
              inflow.edge().upstreamColumn(),
              to,
              inflow.edge().column(),
              true);
        }
      }
    }
  }

  /** Added with no contract, if it is new. */
  Dataset datasetAt(ObjectId place) {
    return datasets.computeIfAbsent(Dataset.idOf(place), id -> join.of(place, null, null));
  }

  boolean has(String id) {
    return datasets.containsKey(id);
  }

  void addObserved(Observed.Flow flow) {
    addFlow(
        datasetAt(flow.upstream()),
        flow.upstreamColumn(),
        datasetAt(flow.place()),
        flow.column(),
        false);
  }

  /** The tables, views and sources. */
  List<Dataset> datasets() {
    return datasets.values().stream()
        .filter(dataset -> dataset.kind() == ObjectKind.TABLE)
        .toList();
  }

  /** The others, with the schema and the catalog around everything that has a place. */
  List<Dataset> objects() {
    List.copyOf(datasets.values()).stream()
        .flatMap(dataset -> Stream.ofNullable(dataset.place()))
        .flatMap(place -> place.andOutwards().stream())
        .filter(place -> !place.equals(ObjectId.ROOT))
        .forEach(this::datasetAt);
    return datasets.values().stream()
        .filter(dataset -> dataset.kind() != ObjectKind.TABLE)
        .sorted(Comparator.comparing(Dataset::kind))
        .toList();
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
