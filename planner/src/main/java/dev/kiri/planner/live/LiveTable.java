package dev.kiri.planner.live;

import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.observed.Sighting;
import java.util.List;
import java.util.Optional;

/**
 * One table as it was read, able to say without I/O what it cannot take and how to write the rest.
 */
public interface LiveTable {
  TableState state();

  /** The table as the graph keeps it. */
  Sighting sighting();

  Optional<Obstacle> obstacleTo(Change change);

  /** The calls for these steps, which keep the order of the steps and of the changes in each. */
  List<Call> render(List<Step> steps);
}
