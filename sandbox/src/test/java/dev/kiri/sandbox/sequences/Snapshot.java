package dev.kiri.sandbox.sequences;

import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that a catalog holds at one moment. An empty comment is no value.
 *
 * @param sharedTags whether other people's tags stand beside kiri's, so that a ledger lists kiri's
 */
record Snapshot(SortedMap<Slot, String> values, boolean sharedTags) {
  static final String OUR_MARK = "shop@test";
  static final String RIVAL_MARK = "rival@test";

  @Nullable
  String get(Slot slot) {
    return values.get(slot);
  }

  boolean holds(Slot slot, @Nullable String value) {
    return Objects.equals(get(slot), value);
  }

  boolean hasTable(String table) {
    return values.containsKey(Slot.of(table, Slot.EXISTS));
  }

  boolean hasObjectOf(Slot slot) {
    return values.containsKey(slot.with(Slot.EXISTS));
  }

  /** Whether the object is there and, for lineage, the upstream table too. */
  boolean canHold(Slot slot) {
    return hasObjectOf(slot)
        && (!slot.isLineage()
            || slot.name().startsWith("kiri:")
            || hasTable(RecordedChange.withoutCatalog(slot.name())));
  }

  /** The {@link Slot#EXISTS} of each table and column. */
  List<Slot> objects() {
    return values.keySet().stream().filter(slot -> slot.is(Slot.EXISTS)).toList();
  }

  List<String> tables() {
    return objects().stream().map(Slot::table).distinct().toList();
  }

  @Nullable
  String mark(String table) {
    return get(Slot.of(table, Slot.MARK));
  }

  boolean isOurs(String table) {
    return OUR_MARK.equals(mark(table));
  }

  /** Whether the catalog says that the value is kiri's to remove. */
  boolean isKiris(Slot slot) {
    return slot.isLineage()
        || slot.isReservedTag()
        || (slot.isTag() && (!sharedTags || isListed(slot)));
  }

  boolean isListed(Slot tag) {
    return List.of(values.getOrDefault(tag.with(Slot.LEDGER), "").split(",")).contains(tag.name());
  }

  SortedSet<Slot> differencesFrom(Snapshot other) {
    SortedSet<Slot> slots = new TreeSet<>(values.keySet());
    slots.addAll(other.values.keySet());
    slots.removeIf(slot -> holds(slot, other.get(slot)));
    return slots;
  }

  Snapshot after(List<RecordedChange> changes) {
    SortedMap<Slot, String> next = new TreeMap<>(values);
    changes.forEach(change -> next.compute(change.slot(), (slot, old) -> change.after()));
    return new Snapshot(next, sharedTags);
  }

  /** This state as views that still show the tags of an earlier one would have it. */
  Snapshot withTagsOf(Snapshot earlier) {
    SortedMap<Slot, String> seen = new TreeMap<>(values);
    seen.keySet().removeIf(Slot::isTag);
    earlier.values.forEach((slot, value) -> {
      if (slot.isTag() && hasObjectOf(slot)) {
        seen.put(slot, value);
      }
    });
    return new Snapshot(seen, sharedTags);
  }
}
