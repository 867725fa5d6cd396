package dev.kiri.executor.scope;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.scope.Exclusions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the contracts and kiri.yml declared for one target at a merge base. What was wrong there
 * counts as not declared, so that a pull request can mend it.
 */
public final class Baseline {
  private final AssetStore store;
  private final PlanOptions options;
  private final DesiredStates desiredStates;
  private final SortedMap<ObjectId, NamedAsset> tables = new TreeMap<>();
  private final List<NamedAsset> assets;

  public Baseline(TargetScope scope, Dialect dialect, AssetStore store) {
    Placer placer = scope.placer();
    Exclusions exclusions = scope.exclusions();
    this.store = store;
    this.options = scope.options();
    this.desiredStates = new DesiredStates(store, scope, dialect);
    this.assets = store.all();
    for (NamedAsset asset : assets) {
      if (asset.header().livesInCatalog()) {
        placer
            .tryPlaceInsideTarget(asset.header())
            .map(dialect::stored)
            .filter(id -> !exclusions.cover(id) && !placer.isShared(id))
            .ifPresent(id -> tables.putIfAbsent(id, asset));
      }
    }
  }

  AssetStore store() {
    return store;
  }

  PlanOptions options() {
    return options;
  }

  List<NamedAsset> assets() {
    return assets;
  }

  SortedMap<ObjectId, NamedAsset> ids() {
    return tables;
  }

  @Nullable
  DesiredState desiredState(ObjectId id) {
    NamedAsset asset = tables.get(id);
    try {
      return asset == null ? null : desiredStates.load(id, asset, Set.of());
    } catch (InvalidInputException anUpstreamHadNoPlace) {
      return desiredStates.withoutLineage().load(id, requireNonNull(asset), Set.of());
    }
  }

  /** Whether the base had a table, or its column, that should be built by now. */
  boolean expects(String id, @Nullable String column) {
    return ObjectId.parseTable(id)
        .map(name -> tables.get(name))
        .filter(asset -> asset.header().status() != AssetHeader.Status.PLANNED)
        .filter(asset -> column == null
            || store.load(asset).columns().stream()
                .anyMatch(old -> old.name().equalsIgnoreCase(column)))
        .isPresent();
  }

  /**
   * The URNs of the assets whose lineage can have changed though their own files have not: all that
   * lie downstream of an asset that was added, edited, moved or deleted.
   */
  Set<String> downstreamOfChanges(
      AssetStore now, List<NamedAsset> assetsNow, Set<String> changedFiles) {
    Set<String> urnsThen = assets.stream().map(NamedAsset::urn).collect(Collectors.toSet());
    Set<String> changed = new HashSet<>(urnsThen);
    for (NamedAsset asset : assetsNow) {
      if (urnsThen.contains(asset.urn())
          && !changedFiles.contains(asset.header().at().file())) {
        changed.remove(asset.urn());
      } else {
        changed.add(asset.urn());
      }
    }
    return Stream.of(store, now)
        .flatMap(each -> each.downstreamOf(changed).stream())
        .collect(Collectors.toSet());
  }
}
