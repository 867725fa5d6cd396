package dev.kiri.targets.databricks;

import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.rest.TableInfo;
import java.util.HashMap;
import java.util.Map;

/** What reading a table's rows needs from a workspace. */
public final class WorkspaceTables {
  private WorkspaceTables() {}

  public static Api connect(
      TargetConfig config, Map<String, String> environment, HttpSettings settings) {
    WorkspaceLogin login = WorkspaceLogin.of(config, environment, settings);
    return new Api(login.host(), login, settings);
  }

  /** Asks the tags API about every column, since information_schema can lag a new tag. */
  public static Map<Key, String> tags(Api api, TableInfo table) {
    if (table.columns().isEmpty()) {
      throw new TargetException(
          TargetException.Reason.FAILED,
          "the catalog lists no columns of %s, so their tags are unknown".formatted(table.name()));
    }
    TagsApi source = new TagsApi(api);
    Map<Key, String> tags = new HashMap<>(source.read(table.name(), null));
    table.columnTypes().keySet().forEach(column -> tags.putAll(source.read(table.name(), column)));
    return tags;
  }
}
