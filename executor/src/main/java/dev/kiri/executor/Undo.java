package dev.kiri.executor;

import static dev.kiri.planner.live.CatalogException.unlessForbidden;

import dev.kiri.contracts.config.Aspect;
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
          .forEach(table -> workers.submit(() -> plans.accept(plan(table))));
      workers.await();
    }
  }

  /** The receipt's tables that this target leaves alone. */
  public List<TableName> outOfReach() {
    return receipt.tables().stream()
        .filter(table -> !covers(table) && !isLooseLineage(receipt.entryOf(table)))
        .sorted()
        .toList();
  }

  /** Pruned lineage that stood apart from any table comes back with the edges that need it. */
  private static boolean isLooseLineage(PlanFile.Entry entry) {
    return entry.sourceUrn() == null
        && entry.changes().stream()
            .allMatch(change -> change.key().aspect() == Aspect.LINEAGE && change.removes());
  }

  private boolean covers(TableName table) {
    return placer.reaches(table.catalog()) && !exclusions.cover(table);
  }

  public TablePlan plan(TableName name) {
    PlanFile.Entry done = receipt.entryOf(name);
    return unlessForbidden(
        () -> target
            .table(name, Need.CURRENT)
            .map(table -> reverse(done, table))
            .orElseGet(() -> withoutTable(done)),
        reason -> TablePlan.unreadable(name, reason));
  }

  private TablePlan reverse(PlanFile.Entry done, LiveTable table) {
    Reversal reversal = new Reversal(policy, done.sourceUrn(), done.changes());
    Planner planner = new Planner(policy, target.dialect(), problem -> {});
    return Survey.planConfirmed(
        target, planner, table, live -> reversal.compare(live, target.dialect()), read -> {});
  }

  private static TablePlan withoutTable(PlanFile.Entry done) {
    return isLooseLineage(done)
        ? TablePlan.nothing(done.table())
        : new TablePlan(
            done.table(),
            done.sourceUrn(),
            null,
            List.of(),
            List.of(
                Finding.ofTable(Finding.Kind.MISSING, null, "there is no such table any more")));
  }
}
