package dev.kiri.catalog;

import dev.kiri.executor.store.PullExtent;
import dev.kiri.planner.observed.ObservationKind;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** For each source, the extent of the last pull that asked for it throughout the target. */
public record PullExtents(Map<ObservationKind, PullExtent> bySource) {
  public static final PullExtents NONE = new PullExtents(Map.of());

  public boolean include(ObservationKind kind, PullExtent extent) {
    PullExtent pulled = bySource.get(kind);
    return pulled != null && pulled.includes(extent);
  }

  /** After a pull with these settings, which asked for some sources throughout the target. */
  public PullExtents after(PullExtent extent, Set<ObservationKind> throughout) {
    Map<ObservationKind, PullExtent> now = new EnumMap<>(ObservationKind.class);
    for (ObservationKind kind : ObservationKind.values()) {
      // A pull forgets what it excludes, so an earlier and wider one counts for no more than it.
      if (throughout.contains(kind) || include(kind, extent)) {
        now.put(kind, extent);
      }
    }
    return new PullExtents(now);
  }
}
