package dev.kiri.executor;

import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.diff.Comparison;
import dev.kiri.planner.diff.Planner;
import dev.kiri.planner.diff.Subject;
import dev.kiri.planner.live.CatalogException;
import dev.kiri.planner.live.LiveTable;
import dev.kiri.planner.live.TableState;
import dev.kiri.planner.live.Target;
import dev.kiri.planner.scope.Selection;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads the selected tables and plans each as it arrives. */
public final class Survey {
  private final Target target;
  private final Selection selection;
  private final Planner planner;
  private final int concurrency;

  public Survey(Target target, Selection selection, Planner planner, int concurrency) {
    this.target = target;
    this.selection = selection;
    this.planner = planner;
    this.concurrency = concurrency;
  }

  /**
   * Hands over one plan for each table in scope, from several threads. Throws if the catalog cannot
   * be read.
   */
  public void run(Consumer<TablePlan> plans) {
    Set<TableName> seen = ConcurrentHashMap.newKeySet();
    Queue<TableState> extras = new ConcurrentLinkedQueue<>();
    try (Workers workers = new Workers(concurrency)) {
      if (selection.scansCatalog()) {
        new Scan(target, selection.exclusions(), workers, plans)
            .forEachTable(selection.catalogPattern(), selection.catalogs(), table -> {
              TableState live = table.state();
              boolean extra = selection.isExtra(live);
              if ((extra || selection.tables().contains(live.name())) && seen.add(live.name())) {
                if (extra && selection.awaitsExtras()) {
                  extras.add(live);
                }
                workers.submit(() -> plans.accept(unlessForbidden(live.name(), () -> plan(table))));
              }
            });
        workers.await();
        selection.requireReferencesFound(extras);
      }
      // Listings hide what the caller may not see, so only an answer by name makes a table missing.
      selection.tables().stream()
          .filter(name -> !seen.contains(name))
          .forEach(name -> workers.submit(() -> plans.accept(planByName(name))));
      workers.await();
    }
  }

  /** Reads one table afresh and plans it. */
  public TablePlan planByName(TableName name) {
    return unlessForbidden(
        name,
        () -> target
            .table(name)
            .map(this::plan)
            .orElseGet(() -> selection.tables().contains(name)
                ? planner.absent(selection.subject(name))
                : nothingFor(name)));
  }

  private TablePlan plan(LiveTable table) {
    TableName name = table.state().name();
    Subject subject = selection.tables().contains(name) ? selection.subject(name) : null;
    Function<TableState, Comparison> compare =
        live -> subject == null ? planner.compareExtra(live) : planner.compare(subject, live);
    Comparison comparison = compare.apply(table.state());
    if (comparison.differences().isEmpty()) {
      return planner.plan(comparison, table);
    }
    LiveTable confirmed = target.confirm(table, comparison.differences());
    return planner.plan(
        confirmed.state().equals(table.state()) ? comparison : compare.apply(confirmed.state()),
        confirmed);
  }

  private TablePlan unlessForbidden(TableName name, Supplier<TablePlan> planning) {
    try {
      return planning.get();
    } catch (CatalogException failure) {
      if (failure.reason() != CatalogException.Reason.FORBIDDEN) {
        throw failure;
      }
      return selection.tables().contains(name)
          ? planner.unreadable(selection.subject(name), failure.line())
          : TablePlan.unreadable(name, failure.line());
    }
  }

  private static TablePlan nothingFor(TableName name) {
    return new TablePlan(name, null, null, List.of(), List.of());
  }
}
