package dev.kiri.graph.delta;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.targets.Targets;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityApiTarget;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Delta table as its catalog knows it now: its tags, and the way to its files. */
record DeltaSource(
    UnityApiTarget catalog, TableInfo table, TargetScope scope, HttpSettings settings) {
  private static final Pattern URL = Pattern.compile("(?s)(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(.*?)/*");

  /** Refuses a table whose files do not hold what a query of it would give. */
  static DeltaSource find(ObjectId name, Target target, TargetScope scope, HttpSettings settings) {
    TargetConfig config = scope.config();
    if (!(target instanceof UnityApiTarget catalog)) {
      throw new UsageException("rows are read through Unity Catalog, and '%s' is of type %s"
          .formatted(config.name(), config.type().label()));
    }
    TableInfo table = catalog
        .rest()
        .table(name)
        .orElseThrow(
            () -> new UsageException("'%s' has no table %s".formatted(config.name(), name)));
    requirePlainDelta(table);
    return new DeltaSource(catalog, table, scope, settings);
  }

  ObjectId name() {
    return table.name();
  }

  /**
   * What the table, its schema and its catalog are each marked with, or a failure: never a part.
   */
  List<SensitiveColumns> liveMarks() {
    Dialect dialect = Targets.providerOf(scope.config()).offlineDialect();
    try {
      return Stream.of(name(), name().parent(), name().parent().parent())
          .map(id -> SensitiveColumns.live(
              wholeState(id, dialect), dialect, scope.project().governance()))
          .toList();
    } catch (TargetException failure) {
      throw new TargetException(
          failure.reason(),
          "the tags of %s, its schema or its catalog cannot be read, so what to mask is unknown: %s"
              .formatted(name(), failure.line()));
    }
  }

  private LiveState wholeState(ObjectId id, Dialect dialect) {
    ReadOptions current = new ReadOptions(ReadOptions.Depth.ONLY_CURRENT, true, Map.of());
    LiveState state =
        catalog.read(id, current).orElseThrow(TargetException::dropped).state();
    // Tags that are kept apart from the table are asked for column by column.
    boolean unlisted = id.equals(name())
        && state.columnTypes().isEmpty()
        && dialect.sharedTagLimits().isPresent();
    if (unlisted || state.unreadTags() != null) {
      throw TargetException.failed((unlisted
              ? "the catalog lists no columns of %s, so their tags are unknown"
              : "the catalog gives only some of the current tags of %s")
          .formatted(id));
    }
    return state;
  }

  TableFiles files() {
    Matcher url = URL.matcher(table.storageLocation());
    if (!url.matches() || url.group(2).isEmpty()) {
      throw new UsageException("the catalog gives no location for " + name());
    }
    String scheme = Names.fold(requireNonNullElse(url.group(1), "file"));
    if (scheme.equals("file")) {
      return LocalFiles.at(url.group(2));
    }
    return new CloudFiles(scope, new TemporaryCredentials(catalog.rest().api(), table), settings)
        .at(scheme, url.group(2), scope.project().environment().getOrDefault("AWS_REGION", ""));
  }

  private static void requirePlainDelta(TableInfo table) {
    if (table.browseOnly()) {
      throw TargetException.forbidden(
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
    if (!table.maskedColumns().isEmpty()) {
      throw new UsageException(
          "%s has a column mask on '%s', which reading its files would bypass; query it with SQL"
              .formatted(table.name(), table.maskedColumns().get(0)));
    }
  }
}
