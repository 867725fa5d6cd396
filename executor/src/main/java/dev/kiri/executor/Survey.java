package dev.kiri.executor;

import static dev.kiri.planner.live.CatalogException.unlessForbidden;

import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.Key;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.diff.Comparison;
import dev.kiri.planner.diff.Planner;
import dev.kiri.planner.diff.Subject;
import dev.kiri.planner.live.Leftover;
import dev.kiri.planner.live.LiveObject;
import dev.kiri.planner.live.LiveTable;
import dev.kiri.planner.live.Need;
import dev.kiri.planner.live.TableState;
import dev.kiri.planner.live.Target;
import dev.kiri.planner.scope.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads the selected tables and plans each as it arrives. */
public final class Survey {
  private final Target target;
  private final Selection selection;
  private final Planner planner;
  private final int concurrency;
  private final Consumer<LiveTable> onRead;
  private final Map<TableName, TableState> extras = new ConcurrentHashMap<>();
  private final Map<TableName, Leftover> leftovers = new ConcurrentHashMap<>();

  /** The consumer sees each table as it was last read, from several threads. */
  public Survey(
      Target target,
      Selection selection,
      Planner planner,
      int concurrency,
      Consumer<LiveTable> onRead) {
    this.onRead = onRead;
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
    try (Workers workers = new Workers(concurrency)) {
      if (selection.scansCatalog()) {
        new Scan(target, selection.exclusions(), workers, plans)
            .forEachTable(selection.catalogPattern(), selection.catalogs(), listed -> {
              if (selection.mayConcern(listed.name()) && seen.add(listed.name())) {
                workers.submit(() -> plan(listed.name(), listed.reader()).ifPresent(plans));
              }
            });
        workers.await();
        selection.references().requireFound(extras.values());
      }
      if (selection.admitsLeftovers()) {
        target.leftovers().stream()
            .filter(selection::isExtra)
            .forEach(leftover -> leftovers.put(leftover.name(), leftover));
      }
      // Listings hide what the caller may not see, so only an answer by name makes a table missing.
      selection.wanted().stream()
          .filter(name -> !seen.contains(name))
          .forEach(name ->
              workers.submit(() -> plan(name, need -> target.table(name, need)).ifPresent(plans)));
      workers.await();
      // An extra table's plan already covers its lineage.
      leftovers.keySet().removeAll(extras.keySet());
      leftovers.keySet().forEach(name -> workers.submit(() -> plans.accept(planByName(name))));
      workers.await();
    }
  }

  /** Reads one table afresh and plans it. */
  public TablePlan planByName(TableName name) {
    Leftover leftover = leftovers.get(name);
    if (leftover != null) {
      LiveObject lineage = leftover.reader().get();
      return planner.plan(planner.compareExtra(lineage.state()), lineage);
    }
    return plan(name, need -> target.table(name, need)).orElseGet(() -> TablePlan.nothing(name));
  }

  private Optional<TablePlan> plan(TableName name, Function<Need, Optional<LiveTable>> reader) {
    if (!selection.tables().contains(name)) {
      return unlessForbidden(
          () -> reader.apply(Need.IF_MARKED).flatMap(this::planExtra),
          reason -> Optional.of(TablePlan.unreadable(name, reason)));
    }
    Subject subject = selection.subject(name);
    return Optional.of(unlessForbidden(
        () -> reader
            .apply(subject.need())
            .map(table -> planConfirmed(
                target, planner, table, live -> planner.compare(subject, live), onRead))
            .orElseGet(() -> planner.absent(subject)),
        reason -> planner.unreadable(subject, reason)));
  }

  private Optional<TablePlan> planExtra(LiveTable table) {
    TableState listed = table.state();

    // Everything hangs on the mark, so make sure of it first.
    LiveTable confirmed =
        selection.isExtra(listed) ? target.confirm(table, List.of(Key.MARK)) : table;
    if (!selection.isExtra(confirmed.state())) {
      onRead.accept(confirmed);
      return Optional.empty();
    }
    extras.put(listed.name(), selection.references().identityOf(listed));
    return Optional.of(planConfirmed(target, planner, confirmed, planner::compareExtra, onRead));
  }

  /** Compares until the target is sure of every difference. */
  static TablePlan planConfirmed(
      Target target,
      Planner planner,
      LiveTable first,
      Function<TableState, Comparison> compare,
      Consumer<LiveTable> onRead) {
    LiveTable table = first;
    while (true) {
      Comparison comparison = compare.apply(table.state());
      List<Key> doubts = comparison.keysInDoubt();
      LiveTable confirmed = doubts.isEmpty() ? table : target.confirm(table, doubts);
      if (doubts.isEmpty() || confirmed.state().equals(table.state())) {
        onRead.accept(confirmed);
        return planner.plan(comparison, confirmed);
      }
      table = confirmed;
    }
  }
}
