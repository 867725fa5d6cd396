package dev.kiri.executor.live;

import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.observed.Sighting;

/** One table as it was read. */
public interface LiveObject extends CallRenderer {
  /** The table as the graph keeps it. */
  Sighting sighting();
}
