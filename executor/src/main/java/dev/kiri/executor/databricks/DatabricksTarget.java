package dev.kiri.executor.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.http.Answer;
import dev.kiri.executor.http.Api;
import dev.kiri.executor.http.HttpSettings;
import dev.kiri.executor.http.Once;
import dev.kiri.executor.rest.Structures;
import dev.kiri.executor.rest.TableInfo;
import dev.kiri.executor.rest.UnityRest;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Key;
import dev.kiri.planner.diff.Policy;
import dev.kiri.planner.live.CatalogException;
import dev.kiri.planner.live.Check;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.Leftover;
import dev.kiri.planner.live.Listed;
import dev.kiri.planner.live.LiveTable;
import dev.kiri.planner.live.Need;
import dev.kiri.planner.live.Target;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One workspace. */
public final class DatabricksTarget implements Target {
  /** Read-only, so nothing in them can be governed. */
  private static final Set<String> READ_ONLY_CATALOGS =
      Set.of("SYSTEM_CATALOG", "DELTASHARING_CATALOG", "INTERNAL_CATALOG");

  private static final DatabricksDialect NO_POLICIES = new DatabricksDialect(Map.of());

  /** The rules of a workspace without tag policies. */
  public static final Dialect UNGOVERNED = NO_POLICIES;

  private static final Pattern ABSENT = Pattern.compile("(?i)not.found|does.not.exist");

  private final Api api;
  private final UnityRest rest;
  private final Policy policy;
  private final HttpSettings settings;
  private final @Nullable Warehouse warehouse;
  private final TagReader tags;
  private final LineageReader lineage;
  private final Once<DatabricksDialect> dialect = new Once<>(this::readDialect);
  private volatile boolean hasWritten;

  private DatabricksTarget(
      Api api, @Nullable String warehouseId, Policy policy, HttpSettings settings) {
    this.api = api;
    this.rest = new UnityRest(api);
    this.policy = policy;
    this.settings = settings;
    this.warehouse = warehouseId == null ? null : new Warehouse(api, warehouseId);
    this.tags = new TagReader(
        new TagsApi(api),
        warehouse == null ? null : new Queries(api, warehouse, settings),
        policy,
        settings.diagnostics().warn());
    this.lineage = new LineageReader(rest, policy.mark());
  }

  public static Target open(
      TargetConfig config, Policy policy, Map<String, String> environment, HttpSettings settings) {
    WorkspaceLogin login =
        new WorkspaceLogin(config, environment, new SdkTransport(config.allowHttp(), settings));
    return new DatabricksTarget(
        new Api(login.host(), login, settings), login.warehouseId(), policy, settings);
  }

  /** A table that was never read, ready to render any change. */
  public static LiveTable blank(
      TableInfo info, Need need, String mark, @Nullable String warehouseId) {
    return DatabricksTable.of(
        info,
        LiveTags.of(Map.of(), true),
        TableLineage.none(info.name(), info.columnTypes().keySet(), mark, need, Map.of()),
        NO_POLICIES,
        warehouseId);
  }

  /** A listing leaves out keys, so they take a request for each table. */
  @Override
  public Structure structureOf(LiveTable table) {
    TableInfo listed = ((DatabricksTable) table).info();
    return Structures.of(listed.isView() ? listed : rest.table(listed.name()).orElse(listed));
  }

  @Override
  public String host() {
    return api.host();
  }

  @Override
  public Dialect dialect() {
    return dialect.get();
  }

  @Override
  public List<String> catalogs() {
    return UnityRest.names(rest.catalogs().stream()
        .filter(
            catalog -> !READ_ONLY_CATALOGS.contains(catalog.path("catalog_type").asText()))
        .toList());
  }

  @Override
  public List<String> schemas(String catalog) {
    return UnityRest.names(rest.schemas(catalog)).stream()
        .filter(schema -> !schema.equals("information_schema"))
        .toList();
  }

  @Override
  public void forEachTable(String catalog, String schema, Consumer<Listed> action) {
    rest.forEachTable(catalog, schema, info -> {
      if (!isBrowseOnly(info)) {
        action.accept(new Listed(
            info.name(), need -> Optional.of(assemble(info, tags.listed(info, need), need))));
      }
    });
  }

  @Override
  public Optional<LiveTable> table(TableName name, Need need) {
    return rest.table(name).map(info -> {
      if (isBrowseOnly(info)) {
        throw new CatalogException(
            CatalogException.Reason.FORBIDDEN,
            "BROWSE shows too little of %s; grant SELECT on it".formatted(name));
      }
      return assemble(
          info,
          hasWritten || need.depth() == Need.Depth.CURRENT
              ? tags.current(info, need)
              : tags.byName(info, need),
          need);
    });
  }

  @Override
  public LiveTable confirm(LiveTable live, List<Key> doubts) {
    DatabricksTable table = (DatabricksTable) live;
    return DatabricksTable.of(
        table.info(),
        tags.confirm(table.info(), table.tags(), doubts),
        lineage.confirm(table.lineage(), doubts),
        table.dialect(),
        table.warehouseId());
  }

  @Override
  public List<Leftover> leftovers() {
    return policy.aspects().contains(Aspect.LINEAGE)
        ? lineage.leftovers(this::isGovernedByAnother)
        : List.of();
  }

  @Override
  public void send(Call call) {
    hasWritten = true;
    if (call.path().equals(Warehouse.PATH)) {
      runStatement(call);
      return;
    }
    Answer answer = api.send(call.method(), call.path(), call.payload());
    boolean exists = answer.status() == 409
        || answer.errorCode().endsWith("ALREADY_EXISTS")
        || (answer.status() == 400 && Names.fold(answer.description()).contains("already exists"));
    boolean alreadySo = call.method().equals("DELETE")
        ? answer.saysAbsent()
        : exists && call.payload().path("properties").has(ExternalObject.SOURCE_PROPERTY);
    if (answer.succeeded() || alreadySo) {
      return;
    }
    // The value is not what was planned for: reading again decides whether it may be replaced.
    if (exists
        || (answer.saysAbsent()
            && call.method().equals("PATCH")
            && call.kind() != CallKind.ASSET_UPSERT)) {
      throw new CatalogException(CatalogException.Reason.CONFLICT, answer.description());
    }
    if (answer.status() == 403
        && (call.kind() == CallKind.LINEAGE_UPSERT || call.kind() == CallKind.LINEAGE_REMOVE)) {
      String privilege = call.path().equals(ExternalObject.PATH)
          ? "CREATE EXTERNAL METADATA on the metastore"
          : "SELECT on the upstream table, and MODIFY on this table and on its external metadata object";
      throw new CatalogException(
          CatalogException.Reason.FORBIDDEN,
          "lineage needs %s; grant it, %s (%s)"
              .formatted(privilege, LineageReader.WAY_OUT, answer.description()));
    }
    answer.orThrow();
  }

  @Override
  public void examine(
      Collection<TableName> tables, Map<TableName, String> principals, Consumer<Check> checks) {
    new WorkspaceExam(
            rest,
            warehouse == null ? null : new Queries(api, warehouse, settings),
            policy.aspects(),
            tables.stream().map(TableName::lowerCase).toList())
        .run(principals, checks);
  }

  @Override
  public void close() {
    if (warehouse != null) {
      warehouse.close();
    }
    api.close();
  }

  private void runStatement(Call call) {
    try {
      requireNonNull(warehouse).run(call.payload());
    } catch (CatalogException failure) {
      // UNSET TAGS may refuse a key that has gone since it was read.
      boolean gone = call.kind() == CallKind.TAG_REMOVE
          && failure.reason() == CatalogException.Reason.FAILED
          && ABSENT.matcher(failure.line()).find();
      throw gone ? new CatalogException(CatalogException.Reason.CONFLICT, failure.line()) : failure;
    }
  }

  private boolean isGovernedByAnother(TableName table) {
    try {
      String mark = rest.table(table)
          .map(info -> tags.current(info, Need.IF_MARKED).values().get(Key.MARK))
          .orElse(policy.mark());
      return !mark.equals(policy.mark());
    } catch (CatalogException failure) {
      if (failure.reason() != CatalogException.Reason.FORBIDDEN) {
        throw failure;
      }
      return false;
    }
  }

  private LiveTable assemble(TableInfo info, LiveTags liveTags, Need need) {
    Set<String> columns = info.columnTypes().keySet();
    boolean readsLineage = policy.aspects().contains(Aspect.LINEAGE)
        && (need.mattersUnmarked() || policy.mark().equals(liveTags.values().get(Key.MARK)));
    TableLineage edges = readsLineage
        ? lineage.read(info.name(), columns, need, hasWritten)
        : TableLineage.none(info.name(), columns, policy.mark(), need, Map.of());
    return DatabricksTable.of(
        info, liveTags, edges, dialect.get(), warehouse == null ? null : warehouse.id());
  }

  private DatabricksDialect readDialect() {
    if (!policy.aspects().contains(Aspect.TAGS)) {
      return NO_POLICIES;
    }
    return DatabricksDialect.read(
        api,
        refusal -> settings
            .diagnostics()
            .warn()
            .accept("tag policies cannot be read, so the plan is not checked against them: "
                + refusal));
  }

  private static boolean isBrowseOnly(TableInfo info) {
    return info.json().path("browse_only").asBoolean();
  }
}
