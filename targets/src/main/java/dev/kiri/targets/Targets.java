package dev.kiri.targets;

import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import dev.kiri.targets.databricks.DatabricksTarget;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.iceberg.IcebergTarget;
import dev.kiri.targets.rest.UnityRest;
import dev.kiri.targets.unity.UnityTarget;

/** Opens the target that a configuration describes. */
public record Targets(Diagnostics diagnostics) {
  /** Checks what can be checked without a request. */
  public TargetSession open(TargetScope scope) {
    TargetConfig config = scope.config();
    HttpSettings settings =
        HttpSettings.of(config.concurrency(), scope.project().environment(), diagnostics);
    return new TargetSession(
        scope,
        switch (config.type()) {
          case UNITY_OSS -> new UnityTarget(new UnityRest(Api.withToken(config, settings)));
          case ICEBERG ->
            new IcebergTarget(
                config,
                scope.options().mark(),
                scope.purpose() == TargetScope.Purpose.PULL,
                settings);
          case DATABRICKS -> new DatabricksTarget(scope, settings);
        });
  }

  /** The target's rules, as far as they are known without asking it. */
  public static Dialect dialectOf(TargetConfig config) {
    return switch (config.type()) {
      case UNITY_OSS -> UnityTarget.DIALECT;
      case ICEBERG -> IcebergTarget.DIALECT;
      case DATABRICKS -> DatabricksTarget.UNGOVERNED;
    };
  }

  /** Renders calls for an object that is taken to exist and to hold nothing. */
  public static CallRenderer offline(TargetScope scope, DesiredState desired) {
    return switch (scope.config().type()) {
      case UNITY_OSS -> UnityTarget.offline(desired.unannotated());
      case ICEBERG ->
        IcebergTarget.offline(desired.unannotated(), scope.options().mark());
      case DATABRICKS ->
        DatabricksTarget.offline(desired, scope.options().mark(), scope.config().warehouseId());
    };
  }
}
