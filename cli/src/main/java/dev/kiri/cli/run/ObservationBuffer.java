package dev.kiri.cli.run;

import dev.kiri.catalog.ObservedRow;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.Observed;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Keeps aside what a run reads and the local catalog does not hold yet, so that the database is
 * written once, at the end. Thread-safe.
 */
final class ObservationBuffer implements AutoCloseable {
  private final Map<ObservationId, String> storedHashes;
  /** A hash, a space and the document. */
  private final Spool<ObservationId, String> rows = Spool.ofText();

  ObservationBuffer(Map<ObservationId, String> storedHashes) {
    this.storedHashes = storedHashes;
  }

  void add(Observed observed) {
    ObservedRow row = ObservedRow.of(observed);
    if (!row.hash().equals(storedHashes.get(row.item()))) {
      rows.put(row.item(), row.hash() + " " + row.document());
    }
  }

  /** The items that are new or changed. */
  Set<ObservationId> differing() {
    return rows.keys();
  }

  Observed get(ObservationId differingItem) {
    return rowOf(differingItem).observed();
  }

  /** Read one at a time, which a stream that sorted them would not do. */
  Iterable<ObservedRow> rowsExcept(Predicate<ObservationId> dropped) {
    return () -> rows.keys().stream().filter(dropped.negate()).map(this::rowOf).iterator();
  }

  private ObservedRow rowOf(ObservationId item) {
    String[] parts = rows.get(item).orElseThrow().split(" ", 2);
    return new ObservedRow(item, parts[0], parts[1]);
  }

  @Override
  public void close() {
    rows.close();
  }
}
