package dev.kiri.planner.observed;

import dev.kiri.contracts.naming.ObjectId;
import java.util.Set;
import java.util.function.BiPredicate;

/** Decides what a pull may forget: only what it looked for in full and did not find. */
public final class EvictionRule {
  private final Set<ObservationId> seen;
  private final BiPredicate<ObservationKind, ObjectId> inFull;
  private final Set<ObjectId> gone;

  /** The gone objects are those that the catalog, asked by name, said do not exist. */
  public EvictionRule(Set<ObservationId> seen, PullCoverage coverage, Set<ObjectId> gone) {
    this.seen = seen;
    this.inFull = coverage.inFull();
    this.gone = gone;
  }

  /** Whether a stored object has dropped out of a listing, and so must be asked for by name. */
  public boolean suspects(ObservationId stored) {
    return stored.source().holdsObjects()
        && !seen.contains(stored)
        && inFull.test(stored.source(), stored.place());
  }

  /** Whether an item, stored or just read, has no place in the catalog any more. */
  public boolean forgets(ObservationId item) {
    if (item.ends().flatMap(end -> end.andOutwards().stream()).anyMatch(gone::contains)) {
      return true;
    }
    if (item.source().holdsObjects()) {
      return false;
    }
    // The history of reads and writes outlives the tables that it names.
    boolean history =
        item.source() == ObservationKind.LINEAGE || item.source() == ObservationKind.USAGE;
    if (item.source() == ObservationKind.USAGE && suspects(ObservationId.of(item.place()))) {
      return true;
    }
    boolean ownerWasRead =
        history || item.source().isGlobal() || seen.contains(ObservationId.of(item.place()));
    return !seen.contains(item)
        && ownerWasRead
        && item.ends().anyMatch(end -> inFull.test(item.source(), end));
  }
}
