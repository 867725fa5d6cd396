package dev.kiri.targets.iceberg;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Names;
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
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.HttpSettings;
import dev.kiri.targets.properties.PropertyDialect;
import dev.kiri.targets.types.SqlType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One warehouse of an Iceberg REST catalog. */
public final class IcebergTarget implements Target {
  public static final Dialect DIALECT = new PropertyDialect(IcebergTarget::typesDiffer);

  private static final Set<String> OWN_TYPES =
      Set.of("uuid", "time", "timestamptz", "timestamp_ns", "timestamptz_ns");

  private final IcebergRest rest;

  private final Claim claim;

  public IcebergTarget(TargetConfig config, String mark, HttpSettings settings) {
    this.claim = new Claim(mark);
    this.rest = new IcebergRest(config, settings);
  }

  /** A table that was never read, ready to render any change. */
  public static LiveObject blank(ObjectId name, String mark, Asset asset) {
    return new IcebergTable(
        TableMetadata.assumed(name, asset),
        IcebergRest.Routes.STANDARD.table(name),
        new Claim(mark));
  }

  @Override
  public String host() {
    return rest.api().host();
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public List<String> catalogs() {
    return List.of(rest.catalog());
  }

  @Override
  public List<String> schemas(String catalog) {
    return rest.namespaces(catalog);
  }

  /** A listing gives only names. */
  @Override
  public void forEachTable(String catalog, String schema, Consumer<ListedObject> action) {
    rest.forEachTable(
        schema, name -> action.accept(new ListedObject(name, need -> table(name, need))));
  }

  @Override
  public Optional<LiveObject> table(ObjectId name, ReadOptions need) {
    return (need.asset() == null
            ? rest.table(name, IcebergRest.Snapshots.REFS)
            : rest.described(name))
        .map(metadata -> new IcebergTable(metadata, rest.routes().table(name), claim));
  }

  @Override
  public LiveObject confirm(LiveObject table, List<Key> toConfirm) {
    return table;
  }

  @Override
  public Structure structureOf(LiveObject table) {
    return ((IcebergTable) table).metadata().structure();
  }

  @Override
  public List<Leftover> leftovers() {
    return List.of();
  }

  @Override
  public void examine(
      Collection<ObjectId> tables, Map<ObjectId, String> principals, Consumer<Check> checks) {
    List<String> namespaces = rest.namespaces(rest.catalog());
    String unseen = tables.stream()
        .map(ObjectId::schema)
        .distinct()
        .sorted()
        .filter(schema -> !namespaces.contains(schema))
        .collect(joining(", "));
    checks.accept(
        unseen.isEmpty()
            ? Check.of("namespaces", Check.Status.OK, namespaces.size() + " visible")
            : Check.of("namespaces", Check.Status.LACKING, "absent or hidden: " + unseen));
  }

  @Override
  public CurrentValues reread(ObjectId name, Set<Key> keys) {
    return CurrentValues.of(table(name, ReadOptions.CURRENT));
  }

  /** No precondition covers properties. */
  @Override
  public boolean isConditional(Call call) {
    return false;
  }

  @Override
  public void send(Call call) {
    ApiResponse answer = rest.api().send(call.method(), call.path(), call.payload());
    // Iceberg answers 500 for a commit whose outcome it does not know.
    if (answer.status() == 500) {
      throw new TargetException(TargetException.Reason.CONFLICT, answer.description());
    }
    Optional<Call> withdrawal = claim.withdrawalAfter(call, answer.orThrow());
    if (withdrawal.isPresent()) {
      send(withdrawal.get());
      throw new TargetException(
          TargetException.Reason.FAILED,
          "the table changed after it was planned: another project marked it first");
    }
  }

  @Override
  public void close() {
    rest.close();
  }

  /**
   * Contracts use Spark's names as well as Iceberg's, and "timestamp" has a zone in one and none in
   * the other. Iceberg stores Spark's small integers as int.
   */
  private static boolean typesDiffer(String declared, String live) {
    return Stream.of("timestamp", "timestamptz")
        .map(meaning -> Names.fold(declared)
            .replaceAll("\\btimestamp\\b(?!\\s*:)", meaning)
            .replace("timestamp_ntz", "timestamp")
            .replace("timestamp_ltz", "timestamptz")
            .replaceAll("\\b(tinyint|smallint|byte|short)\\b(?!\\s*:)", "int")
            .replaceAll("\\blist\\b(?!\\s*:)", "array"))
        .allMatch(type -> SqlType.differ(type, live, OWN_TYPES));
  }
}
