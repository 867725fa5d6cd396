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
import dev.kiri.planner.live.ReadOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads an asset with its lineage in the names of one target. */
record DesiredStates(AssetStore store, Placer placer, Dialect dialect, boolean withLineage) {
  DesiredState load(ObjectId table, NamedAsset named, Set<String> columns) {
    Asset asset = store.load(named);
    List<Edge> edges =
        withLineage && !asset.lineage().isEmpty() ? store.edgesInto(named) : List.of();
    List<DesiredState.Upstream> lineage = edges.stream()
        .map(edge -> new DesiredState.Upstream(
            nameOf(edge.upstream()), edge.upstreamColumn(), edge.column(), edge.line()))
        .toList();
    Map<NamedAsset, Set<String>> used = edges.stream()
        .collect(Collectors.groupingBy(
            Edge::upstream,
            Collectors.flatMapping(
                edge -> Stream.ofNullable(edge.upstreamColumn()), Collectors.toSet())));
    Map<String, ReadOptions.Upstream> upstreams = new HashMap<>();
    used.forEach((upstream, feeding) -> upstreams.put(
        nameOf(upstream),
        new ReadOptions.Upstream(
            upstream.header().status() == AssetHeader.Status.PLANNED,
            upstream.header().livesInCatalog() ? feeding : store.columnsFeeding(upstream))));
    AssetIndex resolved = new AssetIndex(used.keySet(), List.of(placer));
    List<Reference> unresolved = asset.lineage().stream()
        .flatMap(written -> LineageResolver.assetNamedBy(written).stream())
        .filter(reference -> resolved.find(reference).isEmpty())
        .toList();
    return new DesiredState(
        table,
        named.urn(),
        asset,
        lineage,
        unresolved,
        columns,
        new ReadOptions(ReadOptions.Depth.WHOLE, asset, upstreams));
  }

  private String nameOf(NamedAsset upstream) {
    return upstream.header().livesInCatalog()
        ? dialect.stored(placer.place(upstream.header())).toString()
        : upstream.urn();
  }
}
