package dev.kiri.targets.properties;

import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import java.util.List;
import java.util.Optional;

/** An object that the target has no way to annotate. */
public record ReadOnlyObject(LiveState state, String reason) implements CallRenderer {
  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return Optional.of(new Obstacle.Unsupported(reason));
  }

  @Override
  public List<Call> render(List<Step> steps) {
    return List.of();
  }
}
