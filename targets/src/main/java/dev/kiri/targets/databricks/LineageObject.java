package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import java.util.List;
import java.util.Optional;

/**
 * An external metadata object by itself, which no contract describes, so that it can only be
 * deleted.
 *
 * @param refusal says why the caller may not do that, if so
 */
record LineageObject(
    LiveState state, ExternalObject object, Optional<String> refusal, LineageReader edges)
    implements LiveObject, CallRenderer {
  @Override
  public CallRenderer renderer() {
    return this;
  }

  @Override
  public List<ObjectId> dependents() {
    return object.source() ? edges.fedBy(object) : List.of();
  }

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return refusal.map(Obstacle.Blocked::new);
  }

  @Override
  public List<Call> render(List<Step> steps) {
    return steps.stream().map(step -> object.delete(step.changes())).toList();
  }
}
