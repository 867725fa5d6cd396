package dev.kiri.executor.plan;

import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.Finding;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.scope.Exclusions;
import dev.kiri.planner.waiver.ObjectWaivers;
import dev.kiri.planner.waiver.WaiverSubject;
import java.util.List;
import java.util.Set;

/** The waivers that a comparison of a whole target did not use, though it could have. */
record UnusedWaivers(TargetScope scope, Dialect dialect, AssetStore assets) {

  List<Problem> warnings() {
    if (unused().isEmpty()) {
      return List.of();
    }
    Placer placer = scope.placer();
    Exclusions exclusions = scope.exclusions();
    for (NamedAsset asset : assets.all()) {
      placer
          .tryPlace(asset.header())
          .map(dialect::stored)
          .filter(exclusions::cover)
          .map(id -> scope.waivers().on(WaiverSubject.described(id, asset.urn(), asset.header())))
          .ifPresent(ObjectWaivers::excuse);
    }
    return unused();
  }

  private List<Problem> unused() {
    return scope
        .waivers()
        .unused(
            Set.copyOf(Finding.Kind.waivable()),
            scope.outOfReach(),
            "on '%s'".formatted(scope.config().name()));
  }
}
