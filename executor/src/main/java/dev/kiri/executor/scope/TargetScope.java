package dev.kiri.executor.scope;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.scope.Exclusions;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A project aimed at one of its targets, with the choices that hold for a run. Needs no connection.
 */
public record TargetScope(
    Project project, TargetConfig config, PlanOptions options, Purpose purpose) {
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

  public Placer placer() {
    return new Placer(config.layout(), project.environmentForContracts());
  }

  public Exclusions exclusions() {
    return new Exclusions(config.exclude());
  }
}
