package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.planner.live.Storage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table held in a map, which takes each change as a call of its own: the finest grain at which a
 * run can be cut.
 */
record FakeTable(LiveState state) implements CallRenderer {
  static final ObjectId NAME = ObjectId.ofTable("main", "silver", "customer");

  static FakeTable of(List<String> columns, Map<Key, String> values) {
    Map<String, String> types = new LinkedHashMap<>();
    columns.forEach(column -> types.put(column, "string"));
    return new FakeTable(LiveState.of(
        NAME,
        Map.copyOf(values),
        Structure.ofTypes(types),
        Storage.of("MANAGED", "DELTA", ""),
        Map.of()));
  }

  FakeTable after(List<Change> changes) {
    Map<Key, String> values = new HashMap<>(state.values());
    for (Change change : changes) {
      assertThat(values.get(change.key())).as("value before %s", change).isEqualTo(change.before());
      boolean clears = change.key().aspect() == Aspect.COMMENTS && "".equals(change.after());
      values.compute(change.key(), (key, before) -> clears ? null : change.after());
    }
    return of(List.copyOf(state.columnTypes().keySet()), values);
  }

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return "refused".equals(change.after())
        ? Optional.of(new Obstacle.Blocked("not an allowed value"))
        : Optional.empty();
  }

  @Override
  public List<Call> render(List<Step> steps) {
    return steps.stream()
        .flatMap(step -> step.changes().stream()
            .map(change -> new Call(
                step.kind(), "POST", "/", JsonNodeFactory.instance.nullNode(), List.of(change))))
        .toList();
  }
}
