package dev.kiri.targets;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.targets.databricks.DatabricksProvider;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.iceberg.IcebergProvider;
import dev.kiri.targets.probe.Probe;
import dev.kiri.targets.probe.ProbeResult;
import dev.kiri.targets.probe.ProbeValues;
import dev.kiri.targets.probe.TargetProbe;
import dev.kiri.targets.provider.TargetProvider;
import dev.kiri.targets.unity.UnityProvider;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** The kinds of target that there are, and the way to open one. */
public record Targets(Diagnostics diagnostics) {
  /** A new project gets the first, unless it asks for another. */
  public static final List<TargetProvider> PROVIDERS =
      List.of(new UnityProvider(), new DatabricksProvider(), new IcebergProvider());

  public static Optional<TargetProvider> named(String label) {
    return PROVIDERS.stream()
        .filter(type -> type.label().equalsIgnoreCase(label))
        .findFirst();
  }

  public static TargetProvider providerOf(TargetConfig config) {
    return named(config.type().label()).orElseThrow();
  }

  public TargetSession open(TargetScope scope) {
    return new TargetSession(scope, providerOf(scope.config()).open(scope, settingsOf(scope)));
  }

  public HttpSettings settingsOf(TargetScope scope) {
    return HttpSettings.of(
        scope.config().concurrency(), scope.project().environment(), diagnostics);
  }

  /** Probes a table. Every warning should go to the log, since it can hold names. */
  public ProbeResult probe(
      Project project, TargetConfig config, ObjectId table, BooleanSupplier interrupted) {
    TargetScope scope = probing(project, config, Aspect.COMMENTS);
    try (Target annotations = open(scope).target();
        Target lineage = open(probing(project, config, Aspect.LINEAGE)).target();
        TargetProbe extras = providerOf(config).probe(scope, settingsOf(scope))) {
      return new Probe(
              annotations.dialect().stored(table), annotations, lineage, extras, diagnostics.log())
          .run(interrupted);
    }
  }

  /** Tags are left out of the options, which would have every column's read each time. */
  private static TargetScope probing(Project project, TargetConfig config, Aspect aspect) {
    PlanOptions options = new PlanOptions(
        ProbeValues.MARK, project.governance(), false, Set.of(aspect), false, Set.of());
    return new TargetScope(project, config, options, TargetScope.Purpose.WRITE);
  }
}
