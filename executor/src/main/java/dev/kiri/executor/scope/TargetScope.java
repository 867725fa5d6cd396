package dev.kiri.executor.scope;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.scope.Exclusions;
import dev.kiri.planner.waiver.Waivers;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A project aimed at one of its targets, with the choices that hold for a run. Needs no connection.
 */
public record TargetScope(
    Project project, TargetConfig config, PlanOptions options, Purpose purpose, Waivers waivers) {

  public TargetScope(Project project, TargetConfig config, PlanOptions options, Purpose purpose) {
    this(project, config, options, purpose, Waivers.NONE);
  }
  /** What a run does with the catalog. */
  public enum Purpose {
    /** Compares it with the contracts. */
    READ,
    WRITE,
    /** Reads all of it for the graph. */
    PULL
  }

  /** The marks are those of other projects that may be replaced. */
  public static TargetScope of(
      Project project,
      TargetConfig config,
      Purpose purpose,
      boolean lineage,
      boolean prune,
      Set<String> takeOver) {
    Set<Aspect> aspects = purpose == Purpose.PULL
        ? Set.of(Aspect.TAGS)
        : config.manage().stream()
            .filter(aspect -> lineage || aspect != Aspect.LINEAGE)
            .collect(Collectors.toSet());
    return new TargetScope(
        project,
        config,
        new PlanOptions(
            project.name() + "@" + config.layout().env(),
            project.governance(),
            config.inheritedTags(),
            aspects,
            prune,
            takeOver),
        purpose);
  }

  public static TargetScope of(Project project, TargetConfig config, Purpose purpose) {
    return of(project, config, purpose, true, false, Set.of());
  }

  public TargetScope waiving(Waivers applying) {
    return new TargetScope(project, config, options, purpose, applying.placedBy(placer()));
  }

  public Placer placer() {
    return new Placer(config.layout(), project.environmentForContracts());
  }

  /** Whether a place is excluded, or is another target's. */
  public Predicate<ObjectId> outOfReach() {
    Exclusions exclusions = exclusions();
    Placer own = placer();
    List<Placer> all = Placer.forEachTarget(project);
    return id -> exclusions.cover(id)
        || (!own.reaches(id.catalog())
            && all.stream().anyMatch(other -> other.reaches(id.catalog())));
  }

  public Exclusions exclusions() {
    return Exclusions.of(config);
  }
}
