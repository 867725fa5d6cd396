package dev.kiri.cli.run;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.plan.PlanOrigin;
import dev.kiri.executor.plan.PlanWriter;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Selection;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.scope.Exclusions;
import dev.kiri.targets.Targets;
import dev.kiri.targets.http.Diagnostics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An open target, with the choices that hold for the run. */
public record TargetSession(TargetConfig config, PlanOptions policy, Choices choices, Target target)
    implements AutoCloseable {
  /** What a command line adds to a target's settings. */
  public record Choices(boolean lineage, boolean prune, Set<String> takeOver, Mode mode) {
    public static final Choices DEFAULT = new Choices(true, false, Set.of(), Mode.READ);

    public boolean offline() {
      return mode == Mode.OFFLINE;
    }
  }

  /** What a run does with the catalog. */
  public enum Mode {
    OFFLINE,
    READ,
    WRITE
  }

  /** Fails on a bad target before any contract is read. */
  public static TargetSession open(
      Project project, @Nullable String name, Choices choices, Diagnostics diagnostics) {
    TargetConfig config = choices.offline() ? project.offlineTarget(name) : project.target(name);
    PlanOptions policy = policyOf(project, config, choices);
    return new TargetSession(
        config,
        policy,
        choices,
        choices.offline()
            ? Targets.offline(config, policy)
            : Targets.open(
                config, policy, choices.mode() == Mode.WRITE, project.environment(), diagnostics));
  }

  static PlanOptions policyOf(Project project, TargetConfig config, Choices choices) {
    Set<Aspect> aspects = config.manage().stream()
        .filter(aspect -> choices.lineage() || aspect != Aspect.LINEAGE)
        .collect(Collectors.toSet());
    return new PlanOptions(
        project.name() + "@" + config.layout().env(),
        project.governance(),
        config.inheritedTags(),
        aspects,
        choices.prune(),
        choices.takeOver());
  }

  /** Places the contracts in this target, and applies a filter. */
  public Selection select(OpenProject workspace, Filter filter) {
    return new Selection(
        workspace.assets(),
        placer(workspace.project()),
        target.dialect(),
        policy,
        filter,
        exclusions());
  }

  public Placer placer(Project project) {
    return new Placer(config.layout(), project.environmentForContracts());
  }

  public Exclusions exclusions() {
    return new Exclusions(config.exclude());
  }

  /** A catalog's or schema's name as the target stores it. */
  String stored(String typed) {
    return target.dialect().stored(ObjectId.ofTable(typed, "", "")).catalog();
  }

  /**
   * The schemas that the user named, or all of a catalog's. A name that matches nothing is refused.
   */
  List<String> schemasOf(String catalog, List<String> typed) {
    List<String> schemas = target.schemas(catalog);
    if (schemas.isEmpty()) {
      requireAmong("catalog", catalog, target.catalogs());
    }
    typed.forEach(schema -> requireAmong("schema", stored(schema), schemas));
    return typed.isEmpty()
        ? schemas
        : typed.stream().map(this::stored).distinct().toList();
  }

  private void requireAmong(String what, String name, List<String> visible) {
    if (!visible.contains(name)) {
      throw new UsageException(
          "%s shows no %s '%s'%s".formatted(title(), what, name, Suggestions.hint(name, visible)));
    }
  }

  public PlanWriter planWriter() {
    return new PlanWriter(new PlanOrigin(
        config.name(),
        target.host(),
        PlanOrigin.VERSION,
        choices.offline(),
        choices.prune(),
        !choices.lineage()));
  }

  /** Such as {@code 'prod' (https://example.com)}. */
  public String title() {
    return "'%s' (%s)".formatted(config.name(), choices.offline() ? "offline" : target.host());
  }

  @Override
  public void close() {
    target.close();
  }
}
