package dev.kiri.planner.live;

import dev.kiri.planner.observed.Observed;
import java.util.List;

/**
 * How an object keeps its data. What the catalog does not say is empty.
 *
 * @param type such as {@code MANAGED} or {@code VIEW}
 * @param format such as {@code DELTA}
 * @param snapshots oldest first, where the format keeps them, as are the schema changes
 */
public record Storage(
    String type,
    String format,
    String location,
    List<Observed.Partition> partitions,
    List<Observed.Snapshot> snapshots,
    List<Observed.SchemaChange> schemaChanges) {
  public static Storage of(String type, String format, String location) {
    return new Storage(type, format, location, List.of(), List.of(), List.of());
  }

  public boolean isView() {
    return type.endsWith("VIEW");
  }

  public boolean isDelta() {
    return !isView() && format.equals("DELTA");
  }
}
