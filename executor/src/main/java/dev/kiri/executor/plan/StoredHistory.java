package dev.kiri.executor.plan;

import dev.kiri.executor.store.Store;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.Observed;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A verify asks only for a table's newest snapshots, and must not erase those of a pull. */
record StoredHistory(Store state) {
  Observed addTo(Observed observed) {
    if (!(observed instanceof Observed.Table read)
        || read.snapshots().isEmpty()
        || !(state.find(ObservationId.of(read)).orElse(null) instanceof Observed.Table stored)) {
      return observed;
    }
    return new Observed.Table(
        read.place(),
        read.kind(),
        read.format(),
        read.owner(),
        read.comment(),
        read.location(),
        read.properties(),
        read.columns(),
        read.partitions(),
        Stream.concat(stored.snapshots().stream(), read.snapshots().stream())
            .distinct()
            .sorted(Comparator.comparing((Observed.Snapshot write) -> Instant.parse(write.time())))
            .toList(),
        datedAsStored(read.schemaChanges(), stored.schemaChanges()));
  }

  /** The first write under a schema dates it, and the verify may not have seen that write. */
  private static List<Observed.SchemaChange> datedAsStored(
      List<Observed.SchemaChange> read, List<Observed.SchemaChange> stored) {
    List<Observed.SchemaChange> changes = new ArrayList<>(read);
    for (int index = 0; index < Math.min(read.size(), stored.size()); index++) {
      if (undated(read.get(index)).equals(undated(stored.get(index)))) {
        changes.set(index, stored.get(index));
      }
    }
    return changes;
  }

  private static Observed.SchemaChange undated(Observed.SchemaChange of) {
    return new Observed.SchemaChange(
        of.schemaId(), "", of.change(), of.column(), of.before(), of.after());
  }
}
