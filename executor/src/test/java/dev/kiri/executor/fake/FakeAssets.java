package dev.kiri.executor.fake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.LineageLinks;
import dev.kiri.contracts.naming.LineageResolver;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.contracts.odcs.ContractFile;
import dev.kiri.contracts.odcs.ContractFiles;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.executor.scope.AssetStore;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A project's contracts in memory, as an import leaves them. */
final class FakeAssets implements AssetStore {
  private final List<Asset> assets = new ArrayList<>();
  private final List<NamedAsset> all;
  private final LineageResolver lineage;

  FakeAssets(Project project) {
    ContractReader reader = new ContractReader(project.governance(), Map.of());
    for (ContractFile file : ContractFiles.find(project)) {
      ContractReader.Reading reading = reader.read(file.path(), file.read());
      assertThat(reading.problems()).noneMatch(problem -> problem.fails(false));
      reading.assets().stream()
          .filter(asset -> asset.header().status() != AssetHeader.Status.RETIRED)
          .forEach(assets::add);
    }
    all = Urns.assign(IntStream.range(0, assets.size())
        .mapToObj(index -> new NamedAsset(index, "", assets.get(index).header()))
        .toList());
    lineage = new LineageResolver(
        new AssetIndex(all, Placer.forEachTarget(project)),
        id -> LineageLinks.of(assets.get((int) id)),
        problem -> {});
  }

  @Override
  public List<NamedAsset> all() {
    return all;
  }

  @Override
  public List<NamedAsset> named(Collection<String> nameKeys) {
    return all.stream()
        .filter(asset -> nameKeys.contains(Names.fold(asset.header().name())))
        .toList();
  }

  @Override
  public int count() {
    return all.size();
  }

  @Override
  public Asset load(NamedAsset asset) {
    return assets.get((int) asset.id());
  }

  @Override
  public List<Edge> edgesInto(NamedAsset asset) {
    return lineage.resolve(asset, load(asset).lineage());
  }

  @Override
  public Set<String> columnsFeeding(NamedAsset asset) {
    return all.stream()
        .flatMap(other -> edgesInto(other).stream())
        .filter(edge -> edge.upstream().equals(asset))
        .flatMap(edge -> Stream.ofNullable(edge.upstreamColumn()))
        .collect(Collectors.toSet());
  }

  @Override
  public Set<String> downstreamOf(Set<String> urns) {
    throw new UnsupportedOperationException("only a run against a merge base asks");
  }
}
