package dev.kiri.targets.unity;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Check;
import dev.kiri.executor.live.CurrentValues;
import dev.kiri.executor.live.Leftover;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Call;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.ReadOptions;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import dev.kiri.targets.properties.PropertyDialect;
import dev.kiri.targets.rest.Structures;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import dev.kiri.targets.rest.VisibilityCheck;
import dev.kiri.targets.types.SqlType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads through the tables API and writes through the Delta update call. */
public final class UnityTarget implements Target {
  public static final Dialect DIALECT = new PropertyDialect(SqlType::differ);

  private final Api api;
  private final UnityRest rest;

  public UnityTarget(Api api) {
    this.api = api;
    this.rest = new UnityRest(api);
  }

  /** A table that was never read, ready to render any change. */
  public static LiveObject blank(TableInfo info) {
    ObjectNode columns = JsonNodeFactory.instance.objectNode().put("type", "struct");
    ArrayNode fields = columns.putArray("fields");
    info.columnTypes()
        .forEach((name, type) -> fields.addObject().put("name", name).put("type", type));
    return new UnityTable(info, new DeltaSchema("offline", columns));
  }

  @Override
  public Structure structureOf(LiveObject table) {
    return Structures.of(((UnityTable) table).info());
  }

  @Override
  public String host() {
    return api.host();
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public List<String> catalogs() {
    return UnityRest.names(rest.catalogs());
  }

  @Override
  public List<String> schemas(String catalog) {
    return UnityRest.names(rest.schemas(catalog));
  }

  @Override
  public void forEachTable(String catalog, String schema, Consumer<ListedObject> action) {
    rest.forEachTable(
        catalog,
        schema,
        info -> action.accept(new ListedObject(info.name(), need -> listed(info, need))));
  }

  /** A table that is described only in part does no harm while it is no project's. */
  private static Optional<LiveObject> listed(TableInfo info, ReadOptions need) {
    boolean matters =
        need.mattersUnmarked() || info.properties().containsKey(KiriProperties.nameOf(Key.MARK));
    return matters || info.lacking() == null
        ? Optional.of(new UnityTable(info, null))
        : Optional.empty();
  }

  @Override
  public Optional<LiveObject> table(ObjectId name, ReadOptions need) {
    return rest.table(name).map(info -> new UnityTable(info, null));
  }

  @Override
  public List<Leftover> leftovers() {
    return List.of();
  }

  @Override
  public void examine(
      Collection<ObjectId> tables, Map<ObjectId, String> principals, Consumer<Check> checks) {
    checks.accept(VisibilityCheck.of(rest, tables, schema -> List.of()));
  }

  /**
   * A write asserts the etag, and column comments send the whole schema back, so both are fetched.
   */
  @Override
  public LiveObject confirm(LiveObject table, List<Key> toConfirm) {
    UnityTable known = (UnityTable) table;
    TableInfo listed = known.info();
    if (!listed.isDelta() || known.hasSchema()) {
      return table;
    }
    ObjectId name = listed.name();
    DeltaSchema schema = DeltaSchema.of(api.get(UnityTable.deltaPath(name)).orThrow());
    // The values that the plan rests on must be no older than the etag that guards them.
    TableInfo current = schema.etag().equals("etag-" + listed.updatedAt())
        ? listed
        : rest.table(name)
            .orElseThrow(() -> new TargetException(
                TargetException.Reason.FAILED,
                name + " was dropped while it was being read; run again"));
    return new UnityTable(current, schema);
  }

  @Override
  public CurrentValues reread(ObjectId name, Set<Key> keys) {
    return CurrentValues.of(table(name, ReadOptions.CURRENT));
  }

  @Override
  public boolean isConditional(Call call) {
    return Commit.requires(call, UnityTable.ASSERT_ETAG);
  }

  @Override
  public void send(Call call) {
    api.send(call.method(), call.path(), call.payload()).orThrow();
  }

  @Override
  public List<Call> split(ObjectId table, Call failed, TargetException failure) {
    return FirstCommit.split(failed);
  }

  @Override
  public void close() {
    api.close();
  }
}
