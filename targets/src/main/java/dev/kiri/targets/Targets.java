package dev.kiri.targets;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.pull.Explorer;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.targets.databricks.DatabricksExplorer;
import dev.kiri.targets.databricks.DatabricksTarget;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.iceberg.IcebergExplorer;
import dev.kiri.targets.iceberg.IcebergTarget;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import dev.kiri.targets.unity.UnityExplorer;
import dev.kiri.targets.unity.UnityTarget;
import java.util.Map;

/** Opens the target that a configuration describes. */
public final class Targets {
  private Targets() {}

  /**
   * Checks what can be checked without a request.
   *
   * @param writes whether the run is a live push or undo
   */
  public static Target open(
      TargetConfig config,
      PlanOptions policy,
      boolean writes,
      Map<String, String> environment,
      Diagnostics diagnostics) {
    HttpSettings settings = HttpSettings.of(config.concurrency(), environment, diagnostics);
    return switch (config.type()) {
      case UNITY_OSS -> new UnityTarget(Api.withToken(config, settings));
      case ICEBERG -> new IcebergTarget(config, policy.mark(), settings);
      case DATABRICKS -> new DatabricksTarget(config, policy, writes, environment, settings);
    };
  }

  /** A stand-in for the target that needs no credentials and sends no request. */
  public static Target offline(TargetConfig config, PlanOptions policy) {
    String host = requireNonNullElse(config.host(), "unknown");
    return switch (config.type()) {
      case UNITY_OSS ->
        new OfflineTarget(
            host,
            UnityTarget.DIALECT,
            (name, need) ->
                UnityTarget.blank(TableInfo.assumed(name, requireNonNull(need.asset()))));
      case DATABRICKS ->
        new OfflineTarget(
            host,
            DatabricksTarget.UNGOVERNED,
            (name, need) -> DatabricksTarget.blank(
                TableInfo.assumed(name, requireNonNull(need.asset())),
                need,
                policy.mark(),
                config.warehouseId()));
      case ICEBERG ->
        new OfflineTarget(
            host,
            IcebergTarget.DIALECT,
            (name, need) -> IcebergTarget.blank(name, policy.mark(), requireNonNull(need.asset())));
    };
  }

  /** Opens a target for a pull. */
  public static Explorer explore(
      TargetConfig config, Map<String, String> environment, Diagnostics diagnostics) {
    HttpSettings settings = HttpSettings.of(config.concurrency(), environment, diagnostics);
    return switch (config.type()) {
      case UNITY_OSS -> new UnityExplorer(new UnityRest(Api.withToken(config, settings)));
      case ICEBERG -> new IcebergExplorer(config, settings);
      case DATABRICKS -> new DatabricksExplorer(config, environment, settings);
    };
  }
}
