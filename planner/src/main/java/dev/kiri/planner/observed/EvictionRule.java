package dev.kiri.planner.observed;

import java.util.Set;
import java.util.function.BiPredicate;

/** Decides what a pull may forget: only what it looked for in full and did not find. */
public final class EvictionRule {
  private final Set<ObservationId> seen;
  private final BiPredicate<ObservationKind, Place> inFull;
  private final Set<ObservationId> gone;

  /** The gone objects are those that the catalog, asked by name, said do not exist. */
  public EvictionRule(Set<ObservationId> seen, PullCoverage coverage, Set<ObservationId> gone) {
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
    ObservationKind owner = ownerOf(item);
    if (item.ends().anyMatch(end -> isGone(owner, end))) {
      return true;
    }
    if (item.source().holdsObjects()) {
      return false;
    }
    // The history of reads and writes outlives the tables that it names.
    boolean history =
        item.source() == ObservationKind.LINEAGE || item.source() == ObservationKind.USAGE;
    if (item.source() == ObservationKind.USAGE
        && suspects(ObservationId.at(ObservationKind.TABLES, item.place()))) {
      return true;
    }
    boolean ownerWasRead = history
        || item.source() == ObservationKind.TAG_POLICIES
        || seen.contains(ObservationId.at(owner, item.place()));
    return !seen.contains(item)
        && ownerWasRead
        && item.ends().anyMatch(end -> inFull.test(item.source(), end));
  }

  private boolean isGone(ObservationKind owner, Place place) {
    return gone.contains(ObservationId.at(owner, place))
        || gone.contains(
            ObservationId.at(ObservationKind.SCHEMAS, Place.of(place.catalog(), place.schema())))
        || gone.contains(ObservationId.at(ObservationKind.CATALOGS, Place.of(place.catalog())));
  }

  /** The source of the object that an item is, or is about. */
  private static ObservationKind ownerOf(ObservationId item) {
    if (item.source() == ObservationKind.MODELS || item.source() == ObservationKind.MODEL_TAGS) {
      return ObservationKind.MODELS;
    }
    if (item.place().schema().isEmpty()) {
      return ObservationKind.CATALOGS;
    }
    return item.place().object().isEmpty() ? ObservationKind.SCHEMAS : ObservationKind.TABLES;
  }
}
