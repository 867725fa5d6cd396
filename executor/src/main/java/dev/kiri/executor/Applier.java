package dev.kiri.executor;

import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.live.CatalogException;
import dev.kiri.planner.live.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sends a plan: tables in parallel, one table's calls in order. A failure stops that table only.
 */
public final class Applier {
  private static final int MAX_CONFLICTS = 5;

  private final Target target;
  private final Function<TableName, TablePlan> planAfresh;
  private final int concurrency;
  private volatile @Nullable String lostAccess;

  public Applier(Target target, Function<TableName, TablePlan> planAfresh, int concurrency) {
    this.target = target;
    this.planAfresh = planAfresh;
    this.concurrency = concurrency;
  }

  /** Hands over a receipt for each table with calls, from several threads. */
  public void apply(Iterable<TablePlan> plans, Consumer<TableReceipt> receipts) {
    try (Workers workers = new Workers(concurrency)) {
      for (TablePlan plan : plans) {
        if (!plan.calls().isEmpty()) {
          workers.submit(() -> receipts.accept(apply(plan)));
        }
      }
      workers.await();
    }
  }

  private TableReceipt apply(TablePlan plan) {
    List<TableReceipt.Outcome> outcomes = new ArrayList<>();
    Deque<Call> unsent = new ArrayDeque<>(plan.calls());
    int conflicts = 0;
    try {
      while (!unsent.isEmpty() && lostAccess == null) {
        try {
          target.send(unsent.getFirst());
          outcomes.add(applied(unsent.removeFirst()));
        } catch (CatalogException failure) {
          if (failure.reason() != CatalogException.Reason.CONFLICT || ++conflicts > MAX_CONFLICTS) {
            throw failure;
          }
          unsent = new ArrayDeque<>(settle(plan, unsent, failure, outcomes));
        }
      }
    } catch (CatalogException failure) {
      if (failure.reason() == CatalogException.Reason.NO_ACCESS) {
        lostAccess = failure.line();
      }
      outcomes.add(new TableReceipt.Outcome(
          unsent.removeFirst(), TableReceipt.Status.FAILED, failure.line()));
    }
    unsent.forEach(
        call -> outcomes.add(new TableReceipt.Outcome(call, TableReceipt.Status.SKIPPED, null)));
    return new TableReceipt(plan.table(), plan.sourceUrn(), outcomes);
  }

  /** Why the run was given up, if the catalog went out of reach or refused the credentials. */
  public Optional<String> lostAccess() {
    return Optional.ofNullable(lostAccess);
  }

  /**
   * Reads the table again. Changes that it already holds count as applied, and the rest go on only
   * if they are still the planned ones.
   */
  private List<Call> settle(
      TablePlan plan,
      Collection<Call> unsent,
      CatalogException conflict,
      List<TableReceipt.Outcome> outcomes) {
    TablePlan fresh = planAfresh.apply(plan.table());
    Set<Change> open = bare(fresh.calls());
    boolean newlyHindered = fresh.unmended().stream()
        .anyMatch(finding -> finding.hindersWriting() && !plan.unmended().contains(finding));
    if (newlyHindered || !bare(unsent).containsAll(open)) {
      throw new CatalogException(
          CatalogException.Reason.FAILED,
          "the table changed after it was planned; push again to see the new plan ("
              + conflict.line() + ")");
    }
    for (Call call : unsent) {
      List<Change> done = call.changes().stream()
          .filter(change -> !open.contains(change.bare()))
          .toList();
      if (!done.isEmpty()) {
        outcomes.add(
            applied(new Call(call.kind(), call.method(), call.path(), call.payload(), done)));
      }
    }
    return fresh.calls();
  }

  private static Set<Change> bare(Collection<Call> calls) {
    return calls.stream()
        .flatMap(call -> call.changes().stream())
        .map(Change::bare)
        .collect(Collectors.toSet());
  }

  private static TableReceipt.Outcome applied(Call call) {
    return new TableReceipt.Outcome(call, TableReceipt.Status.APPLIED, null);
  }
}
