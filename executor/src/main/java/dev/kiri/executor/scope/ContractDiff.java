package dev.kiri.executor.scope;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.scope.ColumnChanges;
import dev.kiri.planner.scope.ContractChanges;
import dev.kiri.planner.scope.ObjectSketch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the breaking changes between a merge base and now, and what leaves governance. */
record ContractDiff(Baseline base, Selection selection, AssetStore store, Dialect dialect) {
  private static final Pattern MAJOR_VERSION = Pattern.compile("\\d+");

  ContractChanges run(Placer placer, Set<Aspect> managed) {
    List<ContractChanges.Breaking> breaking = new ArrayList<>();
    List<ContractChanges.Leaving> leaving = new ArrayList<>();
    Stream.of(Aspect.values())
        .filter(aspect -> base.options().aspects().contains(aspect) && !managed.contains(aspect))
        .map(aspect -> Names.fold(aspect.name()))
        .forEach(
            aspect -> leaving.add(
                new ContractChanges.Leaving(
                    aspect,
                    "no longer written or verified on any table; to take it back, list it under the target's 'manage' again")));
    List<ObjectSketch> arrived = selection.ids().stream()
        .filter(id -> !base.ids().containsKey(id))
        .map(selection::sketch)
        .toList();
    base.ids().forEach((id, former) -> {
      if (!selection.admitsFormer(id, former.header())) {
        return;
      }
      if (selection.exclusions().isOutsideWrapper(id)) {
        leaving.add(
            left(id, "the target no longer reaches its schema", "restore the target's 'schema'"));
        return;
      }
      if (selection.exclusions().cover(id)) {
        leaving.add(left(id, "the target now excludes it", "remove the pattern from 'exclude'"));
        return;
      }
      if (!placer.reaches(id.catalog())) {
        leaving.add(
            left(id, "the target no longer reaches its catalog", "restore the target's 'catalog'"));
      }
      // Catalogs and schemas are described for their annotations, and nobody reads from them.
      breakingOn(id, former, arrived)
          .filter(unused -> !id.kind().isContainer())
          .ifPresent(breaking::add);
    });
    return new ContractChanges(breaking, leaving);
  }

  private static ContractChanges.Leaving left(ObjectId id, String cause, String wayBack) {
    return new ContractChanges.Leaving(
        id.label(),
        "%s, so its annotations stay and are no longer verified; to take it back, %s"
            .formatted(cause, wayBack));
  }

  private Optional<ContractChanges.Breaking> breakingOn(
      ObjectId id, NamedAsset named, List<ObjectSketch> arrived) {
    Asset former = base.store().load(named);
    Optional<DesiredState> now = selection.described().contains(id)
        ? Optional.of(selection.desiredState(id))
        : ObjectSketch.of(id, former).likeliestAmong(arrived).map(selection::desiredState);
    List<String> changes = new ArrayList<>();
    if (now.isEmpty()) {
      changes.add("the %s is dropped".formatted(id.kind().label()));
    } else if (!now.get().id().equals(id)) {
      changes.add(
          "the %s is renamed to %s".formatted(id.kind().label(), now.get().id()));
    }
    now.ifPresent(desired -> changes.addAll(
        ColumnChanges.between(former.columns(), desired.asset().columns(), dialect)));
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(new ContractChanges.Breaking(
            id,
            now.map(desired -> desired.asset().header().at()).orElse(null),
            changes,
            downstreamOf(named.urn()),
            now.map(desired -> versionWarning(former, desired.asset())).orElse(null)));
  }

  /** Those of the base too, since the same change may have dropped their edges. */
  private List<ContractChanges.Downstream> downstreamOf(String urn) {
    SortedMap<String, ContractChanges.Downstream> found = new TreeMap<>();
    for (AssetStore each : List.of(base.store(), store)) {
      for (String fed : each.downstreamOf(Set.of(urn))) {
        each.named(Reference.parse(fed).nameKeys()).stream()
            .filter(asset -> asset.urn().equals(fed))
            .map(asset -> Optional.ofNullable(each.load(asset).owner()).map(Stated::value))
            .forEach(
                owner -> found.put(fed, new ContractChanges.Downstream(fed, owner.orElse(null))));
      }
    }
    return List.copyOf(found.values());
  }

  private static @Nullable String versionWarning(Asset former, Asset asset) {
    Stated version = asset.contractVersion();
    if (version == null) {
      return "the contract has no version, so its major version did not move";
    }
    return majorOf(version).compareTo(majorOf(former.contractVersion())) > 0
        ? null
        : "the contract's major version did not move: it is " + version.value();
  }

  private static BigInteger majorOf(@Nullable Stated version) {
    Matcher number = MAJOR_VERSION.matcher(version == null ? "" : version.value());
    return number.find() ? new BigInteger(number.group()) : BigInteger.ZERO;
  }
}
