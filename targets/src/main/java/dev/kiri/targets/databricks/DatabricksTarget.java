package dev.kiri.targets.databricks;

import static dev.kiri.executor.live.TargetException.unlessForbidden;
import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Check;
import dev.kiri.executor.live.CurrentValues;
import dev.kiri.executor.live.Leftover;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.work.Lazy;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Key;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.ReadOptions;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.rest.Structures;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One workspace. */
public final class DatabricksTarget implements Target {
  /** Read-only, so nothing in them can be governed. */
  private static final Set<String> READ_ONLY_CATALOGS =
      Set.of("SYSTEM_CATALOG", "DELTASHARING_CATALOG", "INTERNAL_CATALOG");

  private static final DatabricksDialect NO_POLICIES = new DatabricksDialect(Map.of());

  /** The rules of a workspace without tag policies. */
  public static final Dialect UNGOVERNED = NO_POLICIES;

  private final WorkspaceClient workspace;
  private final UnityRest rest;
  private final UnityRest listings;
  private final PlanOptions policy;
  private final Consumer<String> warn;
  private final TagReader tags;
  private final LineageReader lineage;
  private final OwnerRules owners;
  private final Lazy<DatabricksDialect> dialect = new Lazy<>(this::readDialect);
  private final boolean namesCatalogs;
  private final Set<String> schemasWithClosedTags = ConcurrentHashMap.newKeySet();
  private volatile boolean hasWritten;

  public DatabricksTarget(
      TargetConfig config,
      PlanOptions policy,
      boolean writes,
      Map<String, String> environment,
      HttpSettings settings) {
    this.workspace = WorkspaceClient.open(config, environment, settings);
    this.rest = new UnityRest(workspace.api());
    this.listings = new UnityRest(workspace.api(), true);
    this.namesCatalogs = config.layout().catalog() != null;
    this.policy = policy;
    this.warn = settings.diagnostics().warn();
    this.tags = new TagReader(
        workspace, policy.mark(), policy.aspects().contains(Aspect.TAGS), writes, warn);
    this.lineage = new LineageReader(rest, policy.mark());
    this.owners = new OwnerRules(rest, lineage, writes);
  }

  /** A table that was never read, ready to render any change. */
  public static LiveObject blank(
      TableInfo info, ReadOptions need, String mark, @Nullable String warehouseId) {
    return DatabricksTable.of(
        info,
        LiveTags.of(Map.of(), true),
        TableLineage.none(info.name(), info.columnTypes().keySet(), mark, need, Map.of()),
        NO_POLICIES,
        warehouseId,
        Map.of());
  }

  /** A listing leaves out keys, so they take a request for each table. */
  @Override
  public Structure structureOf(LiveObject table) {
    TableInfo listed = ((DatabricksTable) table).info();
    return Structures.of(listed.isView() ? listed : rest.table(listed.name()).orElse(listed));
  }

  @Override
  public String host() {
    return workspace.api().host();
  }

  @Override
  public Dialect dialect() {
    return dialect.get();
  }

  @Override
  public List<String> catalogs() {
    // Most catalogs of a metastore can be browsed by everyone, and are no concern of this project.
    return UnityRest.names((namesCatalogs ? listings : rest)
        .catalogs().stream()
            .filter(catalog -> !READ_ONLY_CATALOGS.contains(catalog.type()))
            .toList());
  }

  @Override
  public List<String> schemas(String catalog) {
    return UnityRest.names(listings.schemas(catalog)).stream()
        .filter(schema -> !schema.equals("information_schema"))
        .toList();
  }

  @Override
  public void forEachTable(String catalog, String schema, Consumer<ListedObject> action) {
    listings.forEachTable(
        catalog,
        schema,
        info -> action.accept(new ListedObject(info.name(), need -> listed(info, need))));
  }

  private Optional<LiveObject> listed(TableInfo info, ReadOptions need) {
    // A pipeline's internal table counts only where a contract describes it, or once did.
    boolean unwanted = need.asset() == null && Pipelines.isInternal(info.name().name());
    if (info.browseOnly()) {
      return unwanted ? Optional.empty() : browsed(info, need);
    }
    if (unwanted && need.mattersUnmarked()) {
      return Optional.empty();
    }
    return assemble(info, tags.listed(info, need), need)
        .filter(table -> !unwanted || policy.mark().equals(table.state().mark()));
  }

  /**
   * A table that kiri may only browse is unreadable, unless it is known not to be the project's.
   */
  private Optional<LiveObject> browsed(TableInfo info, ReadOptions need) {
    if (!need.mattersUnmarked() && !policy.mark().equals(markOfBrowsed(info.name()))) {
      return Optional.empty();
    }
    throw new TargetException(
        TargetException.Reason.FORBIDDEN,
        "BROWSE shows too little of %s, which needs SELECT".formatted(info.name()));
  }

  /** After one refusal, the rest of a schema is not asked for. */
  private @Nullable String markOfBrowsed(ObjectId table) {
    String schema = table.catalog() + "." + table.schema();
    Optional<CurrentValues> current = schemasWithClosedTags.contains(schema)
        ? Optional.empty()
        : unlessForbidden(
            () -> Optional.of(tags.reread(table, Set.of(Key.MARK))), refusal -> Optional.empty());
    if (current.isEmpty()) {
      schemasWithClosedTags.add(schema);
      throw new TargetException(
          TargetException.Reason.FORBIDDEN,
          "BROWSE shows too little of the tables in %s to tell whether they are this project's"
              .formatted(schema));
    }
    return current.get().values().get(Key.MARK);
  }

  @Override
  public Optional<LiveObject> table(ObjectId name, ReadOptions need) {
    return rest.table(name)
        .flatMap(info -> info.browseOnly()
            ? browsed(info, need)
            : assemble(
                info,
                hasWritten || need.depth() == ReadOptions.Depth.CURRENT
                    ? tags.current(info, need)
                    : tags.byName(info, need),
                need));
  }

  @Override
  public CurrentValues reread(ObjectId name, Set<Key> keys) {
    Map<Key, String> values = keys.stream().allMatch(Key::isTag)
        ? new HashMap<>()
        : rest.table(name).orElseThrow(TargetException::dropped).whole().commentsAndOwner();
    CurrentValues current = tags.reread(name, keys);
    values.putAll(current.values());
    return new CurrentValues(values, current.unread());
  }

  @Override
  public boolean isConditional(Call call) {
    return false;
  }

  @Override
  public LiveObject confirm(LiveObject live, List<Key> toConfirm) {
    DatabricksTable table = (DatabricksTable) live;
    return DatabricksTable.of(
        table.info(),
        tags.confirm(table.info(), table.tags(), toConfirm),
        lineage.confirm(table.lineage(), toConfirm),
        table.dialect(),
        table.warehouseId(),
        owners.refusalsAmong(toConfirm, table.info(), table.lineage()));
  }

  @Override
  public List<Leftover> leftovers() {
    return policy.aspects().contains(Aspect.LINEAGE)
        ? lineage.leftovers(
            this::isGovernedByAnother,
            object -> policy.prune() ? owners.toDelete(object) : Optional.empty())
        : List.of();
  }

  @Override
  public void send(Call call) {
    hasWritten = true;
    new CallSender(workspace).send(call);
  }

  /** Below Databricks Runtime 16.3, ALTER COLUMN takes no list. */
  @Override
  public List<Call> split(ObjectId table, Call failed, TargetException failure) {
    boolean listRefused = failed.kind() == CallKind.COLUMN_UPSERT
        && failed.changes().size() > 1
        && StatementError.isOfSyntax(failure);
    return listRefused
        ? new SqlCalls(requireNonNull(workspace.warehouseId()), table, TableType.OTHER_TABLE)
            .columnComments(failed.changes())
        : List.of();
  }

  @Override
  public void examine(
      Collection<ObjectId> tables, Map<ObjectId, String> principals, Consumer<Check> checks) {
    new DatabricksDoctor(
            rest,
            lineage,
            workspace.queries(),
            policy.aspects(),
            tables.stream().map(ObjectId::lowerCase).toList())
        .run(principals, checks);
  }

  @Override
  public void close() {
    workspace.close();
  }

  private boolean isGovernedByAnother(ObjectId table) {
    return unlessForbidden(
        () -> rest.table(table)
            .map(info -> tags.current(info, ReadOptions.IF_MARKED).values().get(Key.MARK))
            .filter(mark -> !mark.equals(policy.mark()))
            .isPresent(),
        hidden -> false);
  }

  private Optional<LiveObject> assemble(TableInfo info, LiveTags liveTags, ReadOptions need) {
    boolean matters =
        need.mattersUnmarked() || policy.mark().equals(liveTags.values().get(Key.MARK));
    if (!matters && info.lacking() != null) {
      return Optional.empty();
    }
    Set<String> columns = info.whole().columnTypes().keySet();
    boolean readsLineage = matters && policy.aspects().contains(Aspect.LINEAGE);
    TableLineage edges = readsLineage
        ? lineage.read(info.name(), columns, need, hasWritten)
        : TableLineage.none(info.name(), columns, policy.mark(), need, Map.of());
    return Optional.of(DatabricksTable.of(
        info, liveTags, edges, dialect.get(), workspace.warehouseId(), Map.of()));
  }

  private DatabricksDialect readDialect() {
    if (!policy.aspects().contains(Aspect.TAGS)) {
      return NO_POLICIES;
    }
    return DatabricksDialect.read(
        workspace.api(),
        refusal -> warn.accept(
            "tag policies cannot be read, so the plan is not checked against them: " + refusal));
  }
}
