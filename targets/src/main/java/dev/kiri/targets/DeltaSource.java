package dev.kiri.targets;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.targets.databricks.WorkspaceTables;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.properties.KiriProperties;
import dev.kiri.targets.rest.ColumnInfo;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import dev.kiri.targets.storage.CloudFiles;
import dev.kiri.targets.storage.LocalFiles;
import dev.kiri.targets.storage.TableFiles;
import dev.kiri.targets.storage.TemporaryCredentials;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Delta table as its catalog knows it now: its tags, and the way to its files. */
public final class DeltaSource implements AutoCloseable {
  private static final Pattern URL = Pattern.compile("(?s)(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(.*?)/*");

  private final Api api;
  private final TableInfo table;
  private final TargetConfig config;
  private final Map<String, String> environment;
  private final HttpSettings settings;

  private DeltaSource(
      Api api,
      TableInfo table,
      TargetConfig config,
      Map<String, String> environment,
      HttpSettings settings) {
    this.api = api;
    this.table = table;
    this.config = config;
    this.environment = environment;
    this.settings = settings;
  }

  /** Refuses a table whose files do not hold what a query of it would give. */
  public static DeltaSource find(
      ObjectId name,
      TargetConfig config,
      Map<String, String> environment,
      Diagnostics diagnostics) {
    HttpSettings settings = HttpSettings.of(config.concurrency(), environment, diagnostics);
    Api api = connect(config, environment, settings);
    try {
      TableInfo table = new UnityRest(api)
          .table(name)
          .orElseThrow(
              () -> new UsageException("'%s' has no table %s".formatted(config.name(), name)));
      requirePlainDelta(table);
      return new DeltaSource(api, table, config, environment, settings);
    } catch (RuntimeException failure) {
      api.close();
      throw failure;
    }
  }

  public ObjectId name() {
    return table.name();
  }

  public Set<String> columns() {
    return table.columnTypes().keySet();
  }

  /** Those of the table and of all its columns, or a failure: never only some of them. */
  public Map<Key, String> tags() {
    if (config.type() == TargetConfig.Type.DATABRICKS) {
      return WorkspaceTables.tags(api, table);
    }
    LiveState state = KiriProperties.read(table.state());
    Map<Key, String> tags = new HashMap<>(state.values());
    tags.keySet().removeIf(key -> !key.isTag());
    // This catalog has no tags, so a property is how anyone else marks a table.
    state
        .properties()
        .forEach((property, value) -> tags.putIfAbsent(Key.tag(null, property), value));
    return tags;
  }

  /** Those of its catalog and its schema. */
  public List<Map<String, String>> containerTags() {
    return ContainerMarks.of(name(), api, config.type() == TargetConfig.Type.DATABRICKS);
  }

  public TableFiles files() {
    Matcher url = URL.matcher(table.storageLocation());
    if (!url.matches() || url.group(2).isEmpty()) {
      throw new UsageException("the catalog gives no location for " + name());
    }
    String scheme = Names.fold(requireNonNullElse(url.group(1), "file"));
    if (scheme.equals("file")) {
      return LocalFiles.at(url.group(2));
    }
    return CloudFiles.at(
        scheme,
        url.group(2),
        new TemporaryCredentials(api, table),
        environment,
        config.allowHttp(),
        settings);
  }

  @Override
  public void close() {
    api.close();
  }

  private static Api connect(
      TargetConfig config, Map<String, String> environment, HttpSettings settings) {
    if (config.type() == TargetConfig.Type.DATABRICKS) {
      return WorkspaceTables.connect(config, environment, settings);
    }
    if (config.type() != TargetConfig.Type.UNITY_OSS) {
      throw new UsageException("rows are read through Unity Catalog, and '%s' is of type %s"
          .formatted(config.name(), config.type().label()));
    }
    return Api.withToken(config, settings);
  }

  private static void requirePlainDelta(TableInfo table) {
    if (table.browseOnly()) {
      throw new TargetException(
          TargetException.Reason.FORBIDDEN,
          "BROWSE shows too little of %s; grant SELECT on it".formatted(table.name()));
    }
    if (!table.state().storage().isDelta()) {
      throw new UsageException("%s is not a Delta table: the catalog calls it %s"
          .formatted(table.name(), (table.type() + " " + table.format()).strip()));
    }
    if (table.rowFiltered()) {
      throw new UsageException(
          "%s has a row filter, which reading its files would bypass; query it with SQL"
              .formatted(table.name()));
    }
    for (ColumnInfo column : table.columns()) {
      if (column.masked()) {
        throw new UsageException(
            "%s has a column mask on '%s', which reading its files would bypass; query it with SQL"
                .formatted(table.name(), column.name()));
      }
    }
  }
}
