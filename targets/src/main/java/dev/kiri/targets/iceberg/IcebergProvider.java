package dev.kiri.targets.iceberg;

import dev.kiri.contracts.config.Host;
import dev.kiri.contracts.config.TargetSettings;
import dev.kiri.contracts.config.TargetValues;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.provider.TargetProvider;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An Iceberg REST catalog. */
public record IcebergProvider() implements TargetProvider {
  @Override
  public String label() {
    return "iceberg";
  }

  @Override
  public List<String> keys() {
    return List.of("warehouse", "client_id", "client_secret", "scope", "oauth_url");
  }

  @Override
  public TargetSettings readSettings(TargetValues values, @Nullable Host host) {
    return IcebergSettings.read(values);
  }

  @Override
  public boolean isOneCatalog() {
    return true;
  }

  @Override
  public Target open(TargetScope scope, HttpSettings settings) {
    return new IcebergTarget(scope, settings);
  }

  @Override
  public Dialect offlineDialect() {
    return IcebergTarget.DIALECT;
  }

  @Override
  public CallRenderer offlineRenderer(TargetScope scope, DesiredState desired) {
    LiveState state = desired.unannotated();
    return switch (state.id().kind()) {
      case TABLE -> IcebergTable.offline(state, new Claim(scope.options().mark()));
      case SCHEMA ->
        new IcebergNamespace(
            state, IcebergRest.Routes.STANDARD.namespace(state.id().schema()));
      default -> new UnannotatableObject(state);
    };
  }

  @Override
  public Starter starter() {
    return new Starter(
        "iceberg",
        "Set ICEBERG_HOST, and the credentials that kiri.yml lists if the server needs any.");
  }

  @Override
  public String protocol() {
    return "iceberg-rest";
  }
}
