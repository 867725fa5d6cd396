package dev.kiri.targets.databricks;

import dev.kiri.contracts.config.Host;
import dev.kiri.contracts.config.TargetSettings;
import dev.kiri.contracts.config.TargetValues;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.probe.TargetProbe;
import dev.kiri.targets.provider.TargetProvider;
import dev.kiri.targets.rest.UnityRest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Databricks workspace. */
public record DatabricksProvider() implements TargetProvider {
  @Override
  public String label() {
    return "databricks";
  }

  @Override
  public List<String> keys() {
    return List.of("profile", "warehouse_id");
  }

  @Override
  public TargetSettings readSettings(TargetValues values, @Nullable Host host) {
    return DatabricksSettings.read(values, host);
  }

  @Override
  public @Nullable Host parseHost(String text) {
    return Host.parseFromBrowser(text);
  }

  @Override
  public boolean findsOwnLogin() {
    return true;
  }

  @Override
  public Optional<Implied> implied() {
    return Optional.of(new Implied(
        "unity", WorkspaceLogin.HOST_VARIABLE, new DatabricksSettings(null, null, null)));
  }

  @Override
  public boolean isServerType(List<String> words) {
    return UnityRest.isServerType(words);
  }

  @Override
  public boolean mayBeCustomServer() {
    return false;
  }

  @Override
  public Target open(TargetScope scope, HttpSettings settings) {
    return new DatabricksTarget(scope, settings);
  }

  @Override
  public Dialect offlineDialect() {
    return DatabricksDialect.NO_POLICIES;
  }

  @Override
  public CallRenderer offlineRenderer(TargetScope scope, DesiredState desired) {
    LiveState state = desired.unannotated();
    return new DatabricksTable(
        state,
        Optional.empty(),
        LiveTags.NOT_READ,
        TableLineage.none(
            state.id(),
            state.columnTypes().keySet(),
            scope.options().mark(),
            ReadOptions.toCompareWith(desired),
            Map.of()),
        () -> DatabricksDialect.NO_POLICIES,
        DatabricksSettings.of(scope.config()).warehouseId(),
        Map.of());
  }

  @Override
  public TargetProbe probe(TargetScope scope, HttpSettings settings) {
    return new DatabricksProbe(WorkspaceClient.open(scope, settings));
  }

  @Override
  public Starter starter() {
    return new Starter(
        "${DATABRICKS_CATALOG:-main}",
        "Set DATABRICKS_WAREHOUSE_ID, and DATABRICKS_HOST and DATABRICKS_TOKEN unless you have a profile.");
  }

  @Override
  public String protocol() {
    return "unity-catalog";
  }
}
