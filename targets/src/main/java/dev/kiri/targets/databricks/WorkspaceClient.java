package dev.kiri.targets.databricks;

import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.HttpSettings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a workspace and its warehouse.
 *
 * @param queries null without a warehouse
 */
record WorkspaceClient(Api api, @Nullable Queries queries) implements AutoCloseable {
  /** Sends no request. */
  static WorkspaceClient open(
      TargetConfig config, Map<String, String> environment, HttpSettings settings) {
    WorkspaceLogin login = WorkspaceLogin.of(config, environment, settings);
    Api api = new Api(login.host(), login, settings);
    String warehouseId = login.warehouseId();
    return new WorkspaceClient(
        api,
        warehouseId == null ? null : new Queries(api, new Warehouse(api, warehouseId), settings));
  }

  @Nullable
  String warehouseId() {
    return queries == null ? null : queries.warehouse().id();
  }

  @Override
  public void close() {
    if (queries != null) {
      queries.warehouse().close();
    }
    api.close();
  }
}
