package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.scope.Subset;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.diff.Planner;
import dev.kiri.planner.diff.ReviewedChanges;
import dev.kiri.planner.live.LiveState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Compares some described objects with their contracts, as verify does, and stores nothing. */
public final class DriftScan {
  private DriftScan() {}

  /**
   * Hands over each object's findings, from several threads, with the state that they are about.
   * That is null if the object is missing or could not be read.
   */
  public static void run(
      TargetSession session,
      AssetStore assets,
      Set<ObjectId> ids,
      BiConsumer<ObjectPlan, @Nullable LiveState> each) {
    ReviewedChanges everything = new ReviewedChanges(List.of(), List.of(), List.of(), false);
    Selection selection = session.select(
        assets, new Filter(Set.of(), List.of(), new Subset.Saved(ids, id -> everything)));
    Planner planner = new Planner(
        session.scope().options(),
        session.target().dialect(),
        problem -> {},
        session.scope().waivers());
    Map<ObjectId, LiveState> states = new ConcurrentHashMap<>();
    new PlanRunner(
            session, selection, planner, object -> states.put(object.state().id(), object.state()))
        .run(plan -> {
          if (ids.contains(plan.id())) {
            each.accept(plan, states.remove(plan.id()));
          }
        });
  }
}
