package dev.kiri.targets.databricks;

import dev.kiri.contracts.config.Host;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.config.TargetSettings;
import dev.kiri.contracts.config.TargetValues;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What kiri.yml says of a workspace.
 *
 * @param tenant the workspace's id, if the host came with one
 */
record DatabricksSettings(
    @Nullable String tenant,
    @Nullable String profile,
    @Nullable String warehouseId) implements TargetSettings {
  private static final Pattern WORKSPACE_ID = Pattern.compile("[?&](?:o|w|workspace_id)=([\\w-]+)");

  static DatabricksSettings of(TargetConfig config) {
    return (DatabricksSettings) config.settings();
  }

  static DatabricksSettings read(TargetValues values, @Nullable Host host) {
    String warehouseId = values.optional("warehouse_id");
    // An offline plan shows the SQL that a run with the variable set would send.
    boolean assumed = values.offline() && values.target().get("warehouse_id").isPresent();
    return new DatabricksSettings(
        host == null ? null : workspaceIdIn(host),
        values.optional("profile"),
        warehouseId == null && assumed ? "unknown" : warehouseId);
  }

  static @Nullable String workspaceIdIn(Host host) {
    Matcher id = WORKSPACE_ID.matcher(host.query());
    return id.find() ? id.group(1) : null;
  }

  @Override
  public boolean allowsQueries() {
    return warehouseId != null;
  }
}
