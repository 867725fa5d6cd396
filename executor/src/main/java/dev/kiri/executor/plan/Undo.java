package dev.kiri.executor.plan;

import static dev.kiri.executor.live.TargetException.unlessForbidden;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.work.Workers;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.diff.PlanOptions;
import dev.kiri.planner.diff.Planner;
import dev.kiri.planner.diff.Reversal;
import dev.kiri.planner.live.ReadOptions;
import dev.kiri.planner.scope.Exclusions;
import java.util.List;
import java.util.function.Consumer;

/** Plans the way back from a receipt, against the catalog as it is now. */
public record Undo(
    Target target, PlanOptions policy, Placer placer, Exclusions exclusions, PlanFile receipt) {
  /** Hands over one plan for each table of the receipt, from several threads. */
  public void run(int concurrency, Consumer<ObjectPlan> plans) {
    try (Workers workers = new Workers(concurrency)) {
      receipt.tables().stream()
          .filter(this::covers)
          .forEach(table -> workers.submit(() -> plans.accept(plan(table, read -> {}))));
      workers.await();
    }
  }

  /** The receipt's tables that this target excludes or does not reach. */
  public List<ObjectId> outOfReach() {
    return receipt.tables().stream()
        .filter(table -> !covers(table) && !receipt.entryOf(table).isLooseLineage())
        .sorted()
        .toList();
  }

  private boolean covers(ObjectId table) {
    return placer.reaches(table.catalog()) && !exclusions.cover(table);
  }

  public Replanned planAfresh(ObjectId name) {
    return Replanned.of(onRead -> plan(name, onRead));
  }

  private ObjectPlan plan(ObjectId name, Consumer<LiveObject> onRead) {
    PlanFile.Entry done = receipt.entryOf(name);
    return unlessForbidden(
        () -> target
            .table(name, ReadOptions.CURRENT)
            .map(table -> reverse(done, table, onRead))
            .orElseGet(() -> withoutTable(done)),
        reason -> ObjectPlan.unreadable(name, reason));
  }

  private ObjectPlan reverse(PlanFile.Entry done, LiveObject table, Consumer<LiveObject> onRead) {
    Reversal reversal = new Reversal(
        policy, done.sourceUrn(), done.changes(), done.finished() ? List.of() : done.interim());
    Planner planner = new Planner(policy, target.dialect(), problem -> {});
    return PlanRunner.planConfirmed(
        target, planner, table, live -> reversal.compare(live, target.dialect()), onRead);
  }

  private static ObjectPlan withoutTable(PlanFile.Entry done) {
    // Pruned lineage that stood apart from any table comes back with the edges that need it.
    return done.isLooseLineage()
        ? ObjectPlan.nothing(done.table())
        : ObjectPlan.only(
            done.table(),
            done.sourceUrn(),
            Finding.ofTable(Finding.Kind.MISSING, null, "there is no such table any more"));
  }
}
