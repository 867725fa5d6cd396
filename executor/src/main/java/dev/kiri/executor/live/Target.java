package dev.kiri.executor.live;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.ReadOptions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One live catalog. Thread-safe.
 *
 * <p>A read that fails throws {@link TargetException}: it never comes back empty or short.
 */
public interface Target extends AutoCloseable {
  /** Where requests go, as plans record it. */
  String host();

  Dialect dialect();

  /** The catalogs that can hold governed tables. */
  List<String> catalogs();

  /** Empty if there is no such catalog. */
  List<String> schemas(String catalog);

  /** Hands over each table as its page arrives; none if there is no such schema. */
  void forEachTable(String catalog, String schema, Consumer<ListedObject> action);

  /** Asks for one table by name. Empty only if the catalog says that it does not exist. */
  Optional<LiveObject> table(ObjectId name, ReadOptions need);

  /**
   * Reads whatever else it takes to be sure of these differences and to render them. May return the
   * same table.
   */
  LiveObject confirm(LiveObject table, List<Key> toConfirm);

  /** Reads at least these comments, tags and owner again, with no more requests than they need. */
  CurrentValues reread(ObjectId name, Set<Key> keys);

  /** Whether the server refuses the call if anything on its table has changed since it was read. */
  boolean isConditional(Call call);

  /** The shape of a table that this target handed over, keys included. */
  Structure structureOf(LiveObject table);

  /** None where lineage is kept on the tables themselves. */
  List<Leftover> leftovers();

  /**
   * Checks, without writing, whether these tables could be governed, and some handed to these
   * principals.
   */
  void examine(
      Collection<ObjectId> tables, Map<ObjectId, String> principals, Consumer<Check> checks);

  /** Sends one call, or throws {@link TargetException}. */
  void send(Call call);

  /**
   * Smaller calls that make the same changes as one that failed, where those may fare better;
   * otherwise none.
   */
  default List<Call> split(ObjectId table, Call failed, TargetException failure) {
    return List.of();
  }

  @Override
  void close();
}
