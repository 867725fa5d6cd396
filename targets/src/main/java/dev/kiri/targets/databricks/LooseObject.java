package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An external metadata object seen as a table that holds nothing but lineage, so that it can be
 * reported and pruned like one.
 *
 * @param refusal says why the caller may not delete it, if so
 */
record LooseObject(
    ObjectId name, ExternalObject object, Map<Key, String> values, Optional<String> refusal)
    implements CallRenderer {
  @Override
  public LiveState state() {
    return new LiveState(name, false, Map.of(), values, Map.of());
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
