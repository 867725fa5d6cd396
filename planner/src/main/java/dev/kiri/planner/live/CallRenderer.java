package dev.kiri.planner.live;

import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import java.util.List;
import java.util.Optional;

/**
 * Something that holds annotations, as it was read. It can say without I/O what it cannot take and
 * how to write the rest.
 */
public interface CallRenderer {
  LiveState state();

  Optional<Obstacle> obstacleTo(Change change);

  /** The calls for these steps, which keep the order of the steps and of the changes in each. */
  List<Call> render(List<Step> steps);
}
