package dev.kiri.targets;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Check;
import dev.kiri.executor.live.CurrentValues;
import dev.kiri.executor.live.Leftover;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.Target;
import dev.kiri.planner.Call;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.ReadOptions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * A catalog that is never asked anything: every described table is taken to exist and to hold
 * nothing.
 */
record OfflineTarget(
    String host, Dialect dialect, BiFunction<ObjectId, ReadOptions, LiveObject> blank)
    implements Target {
  @Override
  public Optional<LiveObject> table(ObjectId name, ReadOptions need) {
    return Optional.ofNullable(need.asset()).map(asset -> blank.apply(name, need));
  }

  @Override
  public LiveObject confirm(LiveObject table, List<Key> toConfirm) {
    return table;
  }

  @Override
  public List<String> catalogs() {
    return List.of();
  }

  @Override
  public List<String> schemas(String catalog) {
    return List.of();
  }

  @Override
  public void forEachTable(String catalog, String schema, Consumer<ListedObject> action) {}

  @Override
  public List<Leftover> leftovers() {
    return List.of();
  }

  @Override
  public Structure structureOf(LiveObject table) {
    throw new IllegalStateException("offline");
  }

  @Override
  public void examine(
      Collection<ObjectId> tables, Map<ObjectId, String> principals, Consumer<Check> checks) {
    throw new IllegalStateException("offline");
  }

  @Override
  public CurrentValues reread(ObjectId name, Set<Key> keys) {
    throw new IllegalStateException("offline");
  }

  @Override
  public boolean isConditional(Call call) {
    return false;
  }

  @Override
  public void send(Call call) {
    throw new IllegalStateException("offline");
  }

  @Override
  public void close() {}
}
