package dev.kiri.graph.check;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.store.PullExtent;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.scope.Exclusions;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a check needs with what pulls have read.
 *
 * @param config null in a project without a target
 */
public record BlindSpots(Estate estate, @Nullable TargetConfig config) {
  public Optional<BlindSpot> of(Rule rule) {
    TargetConfig target = config;
    if (target == null) {
      return rule.essentialKind().map(kind -> new BlindSpot("the project has no target", false));
    }
    return rule.essentialKind()
        .flatMap(kind -> lackOf(kind, target))
        .map(lack -> new BlindSpot(describe(lack), false))
        .or(() -> rule.kinds().stream()
            .filter(kind -> lackOf(kind, target).isEmpty())
            .flatMap(kind -> whyUnread(kind, target).stream())
            .findFirst()
            .map(reason -> new BlindSpot(reason, true)));
  }

  /** Empty if pulls have read this source throughout the target. */
  public Optional<String> whyUnread(ObservationKind kind) {
    TargetConfig target = config;
    return target == null
        ? Optional.of("the project has no target")
        : lackOf(kind, target).map(BlindSpots::describe).or(() -> whyUnread(kind, target));
  }

  /** A pull records what a target lacks as unread everywhere. A warehouse set since supplies it. */
  private Optional<CoverageGap> lackOf(ObservationKind kind, TargetConfig target) {
    return gapsIn(kind)
        .filter(gap -> gap.place().equals(ObjectId.ROOT) && !target.settings().allowsQueries())
        .findFirst();
  }

  private Optional<String> whyUnread(ObservationKind kind, TargetConfig target) {
    Optional<PullInfo> pull =
        estate.pull().filter(info -> info.coverage().read().containsKey(kind));
    if (pull.isEmpty()) {
      return Optional.of("no pull has read %s; run 'kiri catalog pull'".formatted(kind.label()));
    }
    if (!pull.get().extents().include(kind, PullExtent.of(target))) {
      return Optional.of(
          "no pull has read the %s of the whole target; run 'kiri catalog pull' without --catalog and --schema"
              .formatted(kind.label()));
    }
    Exclusions exclusions = Exclusions.of(target);
    return gapsIn(kind)
        .findFirst()
        .map(BlindSpots::describe)
        .or(() -> estate.datasets().stream()
            .filter(dataset -> isHidden(dataset, kind, exclusions))
            .findFirst()
            .map(dataset ->
                "%s not read in %s: the catalog did not show it; grant access, or add it to the target's 'exclude'"
                    .formatted(kind.label(), dataset.id())));
  }

  /**
   * Listings leave out what is forbidden, so only a contract or a verify tells that it is there.
   */
  private boolean isHidden(Dataset dataset, ObservationKind kind, Exclusions exclusions) {
    return dataset.live() == null
        && dataset.table() != null
        && dataset.contract() != null
        && dataset.contract().header().status() == AssetHeader.Status.ACTIVE
        && (!estate.hasRead(kind, dataset) || dataset.drift().last().hasUnread())
        && !exclusions.cover(dataset.table());
  }

  private Stream<CoverageGap> gapsIn(ObservationKind kind) {
    return estate.pull().stream()
        .flatMap(pull -> pull.unread().stream())
        .filter(gap -> gap.source() == kind);
  }

  static String describe(CoverageGap gap) {
    return "%s not read%s: %s"
        .formatted(
            gap.source().label(),
            gap.place().equals(ObjectId.ROOT) ? "" : " in " + gap.place(),
            gap.reason());
  }
}
