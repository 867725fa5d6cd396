package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Leftover;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.work.Workers;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.diff.Comparison;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.diff.Intent;
import dev.kiri.planner.diff.Planner;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads the selected tables and plans each as it arrives. */
public final class PlanRunner {
  private final Target target;
  private final Selection selection;
  private final Planner planner;
  private final int concurrency;
  private final Consumer<LiveObject> onRead;
  private final RenameGuard renames;
  private final ReadFailures failures;
  private final Map<ObjectId, LiveState> extras = new ConcurrentHashMap<>();
  private final Map<ObjectId, Leftover> leftovers = new ConcurrentHashMap<>();

  /** The tables outside the selection that a pruned source feeds, with the edges that they lose. */
  private final Map<ObjectId, Intent> fedByPruned = new ConcurrentHashMap<>();

  /** The consumer sees each table as it was last read, from several threads. */
  public PlanRunner(
      Target target,
      Selection selection,
      Planner planner,
      int concurrency,
      Consumer<LiveObject> onRead) {
    this.onRead = onRead;
    this.target = target;
    this.selection = selection;
    this.planner = planner;
    this.concurrency = concurrency;
    this.renames = new RenameGuard(target, selection, planner.policy().governance());
    this.failures = new ReadFailures(selection.catalogs());
  }

  /**
   * Hands over one plan for each table in scope, from several threads. Throws if the catalog cannot
   * be read.
   */
  public void run(Consumer<ObjectPlan> consumer) {
    PrunedSources sources = new PrunedSources();
    try (ReleaseGuard releases =
            new ReleaseGuard(target, selection, planner.policy().mark(), consumer);
        Workers workers = new Workers(concurrency)) {
      Consumer<ObjectPlan> plans =
          planner.policy().prune() ? releases.andThen(sources::note) : releases;
      planTables(workers, plans);
      planLeftovers(workers, sources, plans);
      releases.finish();
      failures.plans().forEach(consumer);
    }
  }

  /** Reads one table afresh and plans it. */
  public Replanned planByName(ObjectId name) {
    Leftover leftover = leftovers.get(name);
    if (leftover != null) {
      CallRenderer lineage = leftover.reader().get();
      return new Replanned(planLoose(lineage), lineage.state().values());
    }
    return Replanned.of(read -> plan(name, need -> target.table(name, need), read)
        .orElseGet(() -> ObjectPlan.nothing(name)));
  }

  private void planTables(Workers workers, Consumer<ObjectPlan> plans) {
    Set<ObjectId> seen = ConcurrentHashMap.newKeySet();
    if (selection.scansCatalog()) {
      new CatalogScan(target, selection.exclusions(), workers, failures)
          .forEachTable(selection.catalogPattern(), selection.catalogs(), listed -> {
            if (selection.mayConcern(listed.name()) && seen.add(listed.name())) {
              workers.submit(() -> visit(listed.name(), listed.reader(), plans));
            }
          });
      workers.await();
      if (failures.isEmpty()) {
        selection.references().requireFound(extras.values());
      }
    }
    // Listings hide what the caller may not see, so only an answer by name makes a table missing.
    selection.wanted().stream()
        .filter(name -> !seen.contains(name))
        .forEach(name ->
            workers.submit(() -> visit(name, need -> target.table(name, need), plans)));
    workers.await();
  }

  private void planLeftovers(Workers workers, PrunedSources sources, Consumer<ObjectPlan> plans) {
    if (!selection.admitsLeftovers()) {
      return;
    }
    // An extra table's plan already covers its lineage.
    target.leftovers().stream()
        .filter(leftover -> selection.isExtra(leftover) && !extras.containsKey(leftover.name()))
        .forEach(leftover -> leftovers.put(leftover.name(), leftover));
    for (Leftover leftover : leftovers.values()) {
      workers.submit(() -> failures.attempt(leftover.name(), () -> {
        ObjectPlan plan = planLoose(leftover.reader().get());
        String urn = leftover.sourceUrn();
        if (urn == null || plan.calls().isEmpty()) {
          plans.accept(plan);
        } else {
          sources.add(urn, plan, leftover.fed().get());
        }
      }));
    }
    workers.await();
    sources.unplanned().forEach((name, urns) -> {
      if (!selection.exclusions().cover(name)) {
        fedByPruned.put(name, new Intent.EdgesFrom(urns));
        workers.submit(() -> visit(name, need -> target.table(name, need), plans));
      }
    });
    workers.await();
    sources.plans().forEach(plans);
  }

  private ObjectPlan planLoose(CallRenderer lineage) {
    return planner.plan(planner.compareExtra(new Intent.Everything(), lineage.state()), lineage);
  }

  private void visit(
      ObjectId name,
      Function<ReadOptions, Optional<LiveObject>> reader,
      Consumer<ObjectPlan> plans) {
    failures.attempt(name, () -> plan(name, reader, onRead).ifPresent(plans));
  }

  private Optional<ObjectPlan> plan(
      ObjectId name,
      Function<ReadOptions, Optional<LiveObject>> reader,
      Consumer<LiveObject> read) {
    Intent edges = fedByPruned.get(name);
    if (edges != null && !selection.described().contains(name)) {
      return reader
          .apply(ReadOptions.IF_MARKED)
          .filter(table -> planner.policy().mark().equals(table.state().mark()))
          .map(table -> planConfirmed(
              target, planner, table, live -> planner.compareExtra(edges, live), read));
    }
    if (edges == null && !selection.tables().contains(name)) {
      return reader.apply(ReadOptions.IF_MARKED).flatMap(table -> planExtra(table, read));
    }
    DesiredState subject = selection.subject(name);
    Intent intent = edges != null ? edges : selection.intentFor(subject);
    try {
      return Optional.of(reader
          .apply(subject.need())
          .map(table -> planConfirmed(
              target, planner, table, live -> planner.compare(subject, intent, live), read))
          .orElseGet(() -> planner.absent(subject, intent)));
    } catch (TargetException failure) {
      return Optional.of(
          switch (failure.reason()) {
            case FORBIDDEN -> planner.unreadable(subject, failure.line());
            case UNSUPPORTED -> planner.unsupported(subject, failure.line());
            default -> throw failure;
          });
    }
  }

  private Optional<ObjectPlan> planExtra(LiveObject table, Consumer<LiveObject> read) {
    LiveState listed = table.state();
    // Everything hangs on the mark, so make sure of it first.
    LiveObject confirmed =
        selection.isExtra(listed) ? target.confirm(table, List.of(Key.MARK)) : table;
    if (!selection.isExtra(confirmed.state())) {
      read.accept(confirmed);
      return Optional.empty();
    }
    extras.put(listed.name(), selection.references().identityOf(listed));
    Intent intent = selection.intentFor(listed.name());
    return Optional.of(renames.guard(
        planConfirmed(target, planner, confirmed, live -> planner.compareExtra(intent, live), read),
        confirmed.state()));
  }

  /** Compares until the target is sure of every difference. */
  static ObjectPlan planConfirmed(
      Target target,
      Planner planner,
      LiveObject first,
      Function<LiveState, Comparison> compare,
      Consumer<LiveObject> onRead) {
    LiveObject table = first;
    while (true) {
      Comparison comparison = compare.apply(table.state());
      List<Key> toConfirm = comparison.keysToConfirm(table.state());
      LiveObject confirmed = toConfirm.isEmpty() ? table : target.confirm(table, toConfirm);
      if (toConfirm.isEmpty() || confirmed.state().equals(table.state())) {
        onRead.accept(confirmed);
        return planner.plan(comparison, confirmed);
      }
      table = confirmed;
    }
  }
}
