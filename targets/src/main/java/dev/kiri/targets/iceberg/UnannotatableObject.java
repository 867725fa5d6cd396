package dev.kiri.targets.iceberg;

import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import java.util.List;
import java.util.Optional;

/** An object for whose annotations the API has no place, such as the catalog itself. */
record UnannotatableObject(LiveState state) implements CallRenderer {
  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return Optional.of(
        new Obstacle.Unsupported("the Iceberg API has no place for the annotations of a "
            + state.id().kind().label()));
  }

  @Override
  public List<Call> render(List<Step> steps) {
    return List.of();
  }
}
