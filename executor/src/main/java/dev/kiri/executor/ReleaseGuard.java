package dev.kiri.executor;

import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.http.Once;
import dev.kiri.planner.Change;
import dev.kiri.planner.Risk;
import dev.kiri.planner.TablePlan;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Calls a prune risky where it releases much of a project, as one from a copied kiri.yml does. It
 * keeps such plans back until it has seen them all. Thread-safe.
 */
final class ReleaseGuard implements Consumer<TablePlan>, AutoCloseable {
  private static final int MOST_RELEASED_UNASKED = 5;

  private final Consumer<TablePlan> next;
  private final AtomicLong staying;
  private final Once<Spool<TableName, TablePlan>> releases =
      new Once<>(() -> new Spool<>(TablePlan.class));
  private final AtomicLong released = new AtomicLong();

  /** Each described table counts as the project's until its plan shows that it has no mark. */
  ReleaseGuard(int described, Consumer<TablePlan> next) {
    this.staying = new AtomicLong(described);
    this.next = next;
  }

  @Override
  public void accept(TablePlan plan) {
    if (plan.sourceUrn() == null
        && plan.changes().stream().anyMatch(change -> change.key().isTag())) {
      releases.get().put(plan.table(), plan);
      released.incrementAndGet();
      return;
    }
    if (plan.sourceUrn() != null && plan.mark() == null) {
      staying.decrementAndGet();
    }
    next.accept(plan);
  }

  void finish() {
    if (released.get() > 0) {
      boolean sweeping = released.get() > MOST_RELEASED_UNASKED
          && 3 * released.get() > released.get() + staying.get();
      releases.get().forEach(plan -> next.accept(sweeping ? flagged(plan) : plan));
    }
  }

  /** The last change is the mark's removal, unless a filter keeps the mark. */
  private static TablePlan flagged(TablePlan plan) {
    Change last = plan.changes().get(plan.changes().size() - 1);
    return plan.map(
        change -> change.equals(last) ? change.withRisk(Risk.LOOSENS) : change, finding -> finding);
  }

  @Override
  public void close() {
    if (released.get() > 0) {
      releases.get().close();
    }
  }
}
