package dev.kiri.planner.observed;

import java.util.Set;
import java.util.function.BiPredicate;

/** Decides what a pull may forget: only what it looked for in full and did not find. */
public final class Forgetting {
  private final Set<Item> seen;
  private final BiPredicate<Source, Place> inFull;
  private final Set<Item> gone;

  /** The gone objects are those that the catalog, asked by name, said do not exist. */
  public Forgetting(Set<Item> seen, Reach coverage, Set<Item> gone) {
    this.seen = seen;
    this.inFull = coverage.inFull();
    this.gone = gone;
  }

  /** Whether a stored object has dropped out of a listing, and so must be asked for by name. */
  public boolean suspects(Item stored) {
    return stored.source().holdsObjects()
        && !seen.contains(stored)
        && inFull.test(stored.source(), stored.place());
  }

  /** Whether an item, stored or just read, has no place in the catalog any more. */
  public boolean forgets(Item item) {
    Source owner = ownerOf(item);
    if (item.ends().anyMatch(end -> isGone(owner, end))) {
      return true;
    }
    if (item.source().holdsObjects()) {
      return false;
    }
    // The history of reads and writes outlives the tables that it names.
    boolean history = item.source() == Source.LINEAGE || item.source() == Source.USAGE;
    if (item.source() == Source.USAGE && suspects(Item.at(Source.TABLES, item.place()))) {
      return true;
    }
    boolean ownerWasRead = history
        || item.source() == Source.TAG_POLICIES
        || seen.contains(Item.at(owner, item.place()));
    return !seen.contains(item)
        && ownerWasRead
        && item.ends().anyMatch(end -> inFull.test(item.source(), end));
  }

  private boolean isGone(Source owner, Place place) {
    return gone.contains(Item.at(owner, place))
        || gone.contains(Item.at(Source.SCHEMAS, Place.of(place.catalog(), place.schema())))
        || gone.contains(Item.at(Source.CATALOGS, Place.of(place.catalog())));
  }

  /** The source of the object that an item is, or is about. */
  private static Source ownerOf(Item item) {
    if (item.source() == Source.MODELS || item.source() == Source.MODEL_TAGS) {
      return Source.MODELS;
    }
    if (item.place().schema().isEmpty()) {
      return Source.CATALOGS;
    }
    return item.place().object().isEmpty() ? Source.SCHEMAS : Source.TABLES;
  }
}
