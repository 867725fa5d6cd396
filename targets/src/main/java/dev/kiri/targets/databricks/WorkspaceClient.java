package dev.kiri.targets.databricks;

import dev.kiri.executor.scope.TargetScope;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.HttpSettings;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a workspace and its warehouse.
 *
 * @param workspaceId null unless the settings name one
 * @param queries null without a warehouse
 */
record WorkspaceClient(
    Api api, @Nullable String workspaceId, @Nullable Queries queries) implements AutoCloseable {
  /** Sends no request. */
  static WorkspaceClient open(TargetScope scope, HttpSettings settings) {
    WorkspaceLogin login =
        WorkspaceLogin.of(scope.config(), scope.project().environment(), settings);
    Api api = new Api(login.host(), login, settings);
    String warehouseId = login.warehouseId();
    return new WorkspaceClient(
        api,
        login.workspaceId(),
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
