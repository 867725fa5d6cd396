package dev.kiri.executor;

import static dev.kiri.planner.live.CatalogException.unlessForbidden;

import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.Finding;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.diff.Planner;
import dev.kiri.planner.diff.Policy;
import dev.kiri.planner.diff.Reversal;
import dev.kiri.planner.live.LiveTable;
import dev.kiri.planner.live.Need;
import dev.kiri.planner.live.Target;
import dev.kiri.planner.scope.Exclusions;
import java.util.List;
import java.util.function.Consumer;

/** Plans the way back from a receipt, against the catalog as it is now. */
public record Undo(
    Target target, Policy policy, Placer placer, Exclusions exclusions, PlanFile receipt) {
  /** Hands over one plan for each table of the receipt, from several threads. */
  public void run(int concurrency, Consumer<TablePlan> plans) {
    try (Workers workers = new Workers(concurrency)) {
      receipt.tables().stream()
          .filter(this::covers)
          .forEach(table -> workers.submit(() -> plans.accept(plan(table, read -> {}))));
      workers.await();
    }
  }

  /** The receipt's tables that this target excludes or does not reach. */
  public List<TableName> outOfReach() {
    return receipt.tables().stream()
        .filter(table -> !covers(table) && !receipt.entryOf(table).isLooseLineage())
        .sorted()
        .toList();
  }

  private boolean covers(TableName table) {
    return placer.reaches(table.catalog()) && !exclusions.cover(table);
  }

  public Replanned planAfresh(TableName name) {
    return Replanned.of(onRead -> plan(name, onRead));
  }

  private TablePlan plan(TableName name, Consumer<LiveTable> onRead) {
    PlanFile.Entry done = receipt.entryOf(name);
    return unlessForbidden(
        () -> target
            .table(name, Need.CURRENT)
            .map(table -> reverse(done, table, onRead))
            .orElseGet(() -> withoutTable(done)),
        reason -> TablePlan.unreadable(name, reason));
  }

  private TablePlan reverse(PlanFile.Entry done, LiveTable table, Consumer<LiveTable> onRead) {
    Reversal reversal = new Reversal(
        policy, done.sourceUrn(), done.changes(), done.finished() ? List.of() : done.interim());
    Planner planner = new Planner(policy, target.dialect(), problem -> {});
    return Survey.planConfirmed(
        target, planner, table, live -> reversal.compare(live, target.dialect()), onRead);
  }

  private static TablePlan withoutTable(PlanFile.Entry done) {
    // Pruned lineage that stood apart from any table comes back with the edges that need it.
    return done.isLooseLineage()
        ? TablePlan.nothing(done.table())
        : TablePlan.only(
            done.table(),
            done.sourceUrn(),
            Finding.ofTable(Finding.Kind.MISSING, null, "there is no such table any more"));
  }
}
