package dev.kiri.executor.plan;

import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A table that was read and planned again in the middle of a push.
 *
 * @param values what it holds now
 */
public record Replanned(ObjectPlan plan, Map<Key, String> values) {
  /** Plans with a consumer that is shown the table as it was last read. Throws if none is. */
  static Replanned of(Function<Consumer<LiveObject>, ObjectPlan> planning) {
    List<LiveObject> read = new ArrayList<>();
    ObjectPlan plan = planning.apply(read::add);
    if (read.isEmpty()) {
      throw new TargetException(
          TargetException.Reason.FAILED,
          "the table changed after it was planned: it is gone, or closed to kiri");
    }
    return new Replanned(plan, read.get(0).state().values());
  }
}
