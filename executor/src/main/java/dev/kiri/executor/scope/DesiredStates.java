package dev.kiri.executor.scope;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.LineageResolver;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads an asset with its lineage in the names of one target. */
record DesiredStates(AssetStore store, Placer placer, Dialect dialect, boolean withLineage) {

  DesiredState load(ObjectId id, NamedAsset named, Set<String> columns) {
    Asset asset = store.load(named);
    Map<NamedAsset, List<Edge>> edges = withLineage && !asset.lineage().isEmpty()
        ? store.edgesInto(named).stream().collect(Collectors.groupingBy(Edge::upstream))
        : Map.of();
    Map<String, DesiredState.Upstream> upstreams = new HashMap<>();
    edges.forEach((upstream, its) -> upstreams.put(
        nameOf(upstream),
        new DesiredState.Upstream(
            its,
            upstream.header().status() == AssetHeader.Status.PLANNED,
            upstream.header().isTable()
                ? its.stream()
                    .flatMap(edge -> Stream.ofNullable(edge.upstreamColumn()))
                    .collect(Collectors.toSet())
                : store.columnsFeeding(upstream))));
    AssetIndex resolved = new AssetIndex(edges.keySet(), List.of(placer));
    List<Reference> unresolved = asset.lineage().stream()
        .flatMap(written -> LineageResolver.assetNamedBy(written).stream())
        .filter(reference -> resolved.find(reference).isEmpty())
        .toList();
    return new DesiredState(id, named.urn(), asset, upstreams, unresolved, columns);
  }

  private String nameOf(NamedAsset upstream) {
    return upstream.header().isTable()
        ? dialect.stored(placer.place(upstream.header())).toString()
        : upstream.urn();
  }
}
