package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.behaviour.TargetUnderTest;
import dev.kiri.sandbox.databricks.StandInCatalog;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.PropertyCatalog;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** One sequence's catalog: a cheap way to read all of it, and a place on the wire. */
abstract class Rig {
  /** Sees each request before the server does, and may give a status to answer it with. */
  interface Gate {
    Gate OPEN = isWrite -> OptionalInt.empty();

    OptionalInt admit(boolean isWrite);
  }

  final TargetUnderTest target;
  final LiveCatalog catalog;

  /** The tables that exist, as {@code schema.table}. */
  final SortedSet<String> built = new TreeSet<>();

  Rig(TargetUnderTest target, LiveCatalog catalog) {
    this.target = target;
    this.catalog = catalog;
  }

  static Rig of(TargetUnderTest target) {
    LiveCatalog catalog = target.newCatalog();
    return catalog instanceof StandInCatalog standIn
        ? new StandInRig(target, standIn)
        : new PropertyRig(target, (PropertyCatalog) catalog);
  }

  abstract void setGate(Gate gate);

  /** Adds all that a table holds, which may include empty comments. */
  abstract void read(String table, Map<Slot, String> values);

  /** Freezes the views of tags, or lets them catch up, where there are any. */
  void setLagging(boolean lagging) {}

  void close() {
    setGate(Gate.OPEN);
  }

  final SeedTableName nameOf(String table) {
    String[] parts = table.split("\\.");
    return new SeedTableName(catalog.name(), parts[0], parts[1]);
  }

  final Snapshot read() {
    SortedMap<Slot, String> values = new TreeMap<>();
    built.forEach(table -> read(table, values));
    // What a dropped column leaves behind in properties or lineage describes no data.
    values.keySet().removeIf(slot -> !values.containsKey(slot.with(Slot.EXISTS)));
    values
        .entrySet()
        .removeIf(entry -> !entry.getKey().isTag() && entry.getValue().isEmpty());
    return new Snapshot(values, catalog instanceof StandInCatalog);
  }

  static void addObject(Map<Slot, String> values, String table, String column, String comment) {
    values.put(new Slot(table, column, Slot.EXISTS), "yes");
    values.put(new Slot(table, column, Slot.COMMENT), comment);
  }
}
