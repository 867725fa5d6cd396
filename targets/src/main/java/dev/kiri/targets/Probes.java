package dev.kiri.targets;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.targets.databricks.DatabricksProbe;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.probe.Probe;
import dev.kiri.targets.probe.ProbeResult;
import dev.kiri.targets.probe.ProbeValues;
import dev.kiri.targets.probe.TargetProbe;
import dev.kiri.targets.unity.UnityProbe;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Probes a table of the target that a configuration describes. */
public final class Probes {
  private Probes() {}

  /** The log also takes the target's warnings, since those can hold names. */
  public static ProbeResult run(
      Project project,
      TargetConfig config,
      ObjectId typed,
      Consumer<String> log,
      BooleanSupplier interrupted) {
    Diagnostics diagnostics = new Diagnostics(log, log);
    try (Target annotations = open(project, config, Aspect.COMMENTS, diagnostics);
        Target lineage = open(project, config, Aspect.LINEAGE, diagnostics);
        TargetProbe extras = extrasOf(project, config, diagnostics)) {
      return new Probe(annotations.dialect().stored(typed), annotations, lineage, extras, log)
          .run(interrupted);
    }
  }

  /** Tags are left out of the policy, which would have every column's read each time. */
  private static Target open(
      Project project, TargetConfig config, Aspect aspect, Diagnostics diagnostics) {
    PlanOptions policy = new PlanOptions(
        ProbeValues.MARK, project.governance(), false, Set.of(aspect), false, Set.of());
    return new Targets(diagnostics)
        .open(new TargetScope(project, config, policy, TargetScope.Purpose.WRITE))
        .target();
  }

  private static TargetProbe extrasOf(
      Project project, TargetConfig config, Diagnostics diagnostics) {
    return switch (config.type()) {
      case UNITY_OSS -> new UnityProbe();
      case ICEBERG -> TargetProbe.NONE;
      case DATABRICKS ->
        new DatabricksProbe(
            config,
            project.environment(),
            HttpSettings.of(config.concurrency(), project.environment(), diagnostics));
    };
  }
}
