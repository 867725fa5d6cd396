package dev.kiri.cli.run;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.PlanWriter;
import dev.kiri.executor.Targets;
import dev.kiri.executor.http.Diagnostics;
import dev.kiri.planner.diff.Policy;
import dev.kiri.planner.live.Target;
import dev.kiri.planner.scope.Exclusions;
import dev.kiri.planner.scope.Filter;
import dev.kiri.planner.scope.Selection;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An open target, with the choices that hold for the run. */
public record Remote(TargetConfig config, Policy policy, Target target) implements AutoCloseable {
  /** What a command line adds to a target's settings. */
  public record Choices(boolean lineage, boolean prune, Set<String> takeOver) {
    public static final Choices DEFAULT = new Choices(true, false, Set.of());
  }

  /** Fails on a bad target before any contract is read. */
  public static Remote open(
      Project project, @Nullable String name, Choices choices, Diagnostics diagnostics) {
    TargetConfig config = project.target(name);
    Set<Aspect> aspects = config.manage().stream()
        .filter(aspect -> choices.lineage() || aspect != Aspect.LINEAGE)
        .collect(Collectors.toSet());
    Policy policy = new Policy(
        project.name() + "@" + config.layout().env(),
        project.governance(),
        config.inheritedTags(),
        aspects,
        choices.prune(),
        choices.takeOver());
    return new Remote(
        config, policy, Targets.open(config, policy, project.environment(), diagnostics));
  }

  /** Places the contracts in this target, and applies a filter. */
  public Selection select(Workspace workspace, Filter filter) {
    return new Selection(
        workspace.assets(),
        new Placer(config.layout(), workspace.project().environment()),
        target.dialect(),
        policy,
        filter,
        new Exclusions(config.exclude()));
  }

  public PlanWriter planWriter() {
    return new PlanWriter(config.name(), target.host());
  }

  /** Such as {@code 'prod' (https://example.com)}. */
  public String title() {
    return "'%s' (%s)".formatted(config.name(), target.host());
  }

  @Override
  public void close() {
    target.close();
  }
}
