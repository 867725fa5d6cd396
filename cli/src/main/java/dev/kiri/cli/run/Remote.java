package dev.kiri.cli.run;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.PlanWriter;
import dev.kiri.executor.Targets;
import dev.kiri.planner.diff.Policy;
import dev.kiri.planner.live.Target;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An open target with its settings. */
public record Remote(TargetConfig config, Target target) implements AutoCloseable {
  /** Fails on a bad target before any contract is read. */
  public static Remote open(Project project, @Nullable String name, Consumer<String> log) {
    TargetConfig config = project.target(name);
    return new Remote(config, Targets.open(config, project.environment(), log));
  }

  public Policy policy(Project project, boolean lineage, boolean prune, Set<String> takeOver) {
    Set<Aspect> aspects = config.manage().stream()
        .filter(aspect -> lineage || aspect != Aspect.LINEAGE)
        .collect(Collectors.toSet());
    return new Policy(
        project.name() + "@" + config.layout().env(),
        project.governance(),
        config.inheritedTags(),
        aspects,
        prune,
        takeOver);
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
