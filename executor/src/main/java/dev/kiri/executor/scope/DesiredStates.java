package dev.kiri.executor.scope;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.LineageResolver;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.UndescribedTables;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads an asset with its principal and lineage in the names of one target. */
record DesiredStates(
    AssetStore store,
    Placer placer,
    UndescribedTables undescribed,
    Dialect dialect,
    boolean withLineage) {
  DesiredStates(AssetStore store, TargetScope scope, Dialect dialect) {
    this(
        store,
        scope.placer(),
        UndescribedTables.of(scope.project()),
        dialect,
        scope.options().aspects().contains(Aspect.LINEAGE));
  }

  DesiredStates withoutLineage() {
    return new DesiredStates(store, placer, undescribed, dialect, false);
  }

  DesiredState load(ObjectId id, NamedAsset named, Set<String> columns) {
    Asset asset = store.load(named).inEnv(placer.env());
    List<Edge> described =
        withLineage && !asset.lineage().isEmpty() ? store.edgesInto(named) : List.of();
    Map<String, List<Edge>> edges = new HashMap<>();
    BiConsumer<String, Edge> add =
        (name, edge) -> edges.computeIfAbsent(name, unused -> new ArrayList<>()).add(edge);
    described.forEach(edge -> add.accept(nameOf(edge.upstream()), edge));
    if (withLineage) {
      undescribed
          .edgesInto(named, asset.lineage(), described, placer.env())
          .forEach(inflow -> add.accept(dialect.stored(inflow.table()).toString(), inflow.edge()));
    }
    Map<String, DesiredState.Upstream> upstreams = new HashMap<>();
    edges.forEach((name, its) -> upstreams.put(name, upstreamOf(its)));
    AssetIndex resolved =
        new AssetIndex(described.stream().map(Edge::upstream).distinct().toList(), List.of(placer));
    List<Reference> unresolved = asset.lineage().stream()
        .flatMap(written -> LineageResolver.assetNamedBy(written).stream())
        .filter(reference -> resolved.find(reference).isEmpty())
        .toList();
    return new DesiredState(id, named.urn(), asset, upstreams, unresolved, columns);
  }

  private DesiredState.Upstream upstreamOf(List<Edge> edges) {
    NamedAsset upstream = edges.get(0).upstream();
    return new DesiredState.Upstream(
        edges,
        upstream.header().status() == AssetHeader.Status.PLANNED,
        upstream.header().isTable()
            ? edges.stream()
                .flatMap(edge -> Stream.ofNullable(edge.upstreamColumn()))
                .collect(Collectors.toSet())
            : store.columnsFeeding(upstream));
  }

  private String nameOf(NamedAsset upstream) {
    return upstream.header().isTable()
        ? dialect.stored(placer.place(upstream.header())).toString()
        : upstream.urn();
  }
}
