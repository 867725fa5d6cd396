package dev.kiri.cli.run;

import dev.kiri.catalog.ObservedRow;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.Spool;
import dev.kiri.planner.observed.Item;
import dev.kiri.planner.observed.Observed;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Keeps aside what a run reads and the local catalog does not hold yet, so that the database is
 * written once, at the end. Thread-safe.
 */
final class Intake implements AutoCloseable {
  private final Map<Item, String> storedHashes;
  private final Spool<ObservedRow> rows = new Spool<>(ObservedRow.class);
  private final Set<Item> differing = ConcurrentHashMap.newKeySet();

  Intake(Map<Item, String> storedHashes) {
    this.storedHashes = storedHashes;
  }

  void add(Observed observed) {
    ObservedRow row = ObservedRow.of(observed);
    if (!row.hash().equals(storedHashes.get(row.item()))) {
      differing.add(row.item());
      rows.put(keyOf(row.item()), row);
    }
  }

  /** The items that are new or changed. */
  Set<Item> differing() {
    return differing;
  }

  Observed get(Item differingItem) {
    return rows.get(keyOf(differingItem)).orElseThrow().observed();
  }

  Iterable<ObservedRow> rowsExcept(Predicate<Item> dropped) {
    return () -> differing.stream()
        .filter(dropped.negate())
        .map(Intake::keyOf)
        .sorted()
        .map(key -> rows.get(key).orElseThrow())
        .iterator();
  }

  private static TableName keyOf(Item item) {
    return new TableName(item.source().name(), item.id(), "");
  }

  @Override
  public void close() {
    rows.close();
  }
}
