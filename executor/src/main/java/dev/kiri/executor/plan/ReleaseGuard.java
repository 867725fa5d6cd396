package dev.kiri.executor.plan;

import static dev.kiri.executor.live.TargetException.unlessForbidden;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.work.Lazy;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.Change;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.Risk;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Calls a prune risky where it releases much of a project, as one from a copied kiri.yml does. It
 * keeps such plans back until it has seen them all. Thread-safe.
 */
final class ReleaseGuard implements Consumer<ObjectPlan>, AutoCloseable {
  private static final int MOST_RELEASED_UNASKED = 5;

  private final Consumer<ObjectPlan> next;
  private final Target target;
  private final Selection selection;
  private final String mark;
  private final AtomicLong staying = new AtomicLong();
  private final Lazy<Spool<ObjectId, ObjectPlan>> releases =
      new Lazy<>(() -> new Spool<>(ObjectPlan.class));
  private final AtomicLong released = new AtomicLong();

  ReleaseGuard(Target target, Selection selection, String mark, Consumer<ObjectPlan> next) {
    this.target = target;
    this.selection = selection;
    this.mark = mark;
    this.next = next;
  }

  @Override
  public void accept(ObjectPlan plan) {
    if (plan.sourceUrn() == null
        && plan.changes().stream().anyMatch(change -> change.key().isTag())) {
      releases.get().put(plan.id(), plan);
      released.incrementAndGet();
      return;
    }
    if (selection.ids().contains(plan.id()) && mark.equals(plan.mark())) {
      staying.incrementAndGet();
    }
    next.accept(plan);
  }

  void finish() {
    if (released.get() > 0) {
      boolean sweeping =
          released.get() > MOST_RELEASED_UNASKED && !keepsAtLeast(2 * released.get());
      releases.get().forEach(plan -> next.accept(sweeping ? flagged(plan) : plan));
    }
  }

  /** Counts marks, not contracts, and asks about the tables outside the filters only if it must. */
  private boolean keepsAtLeast(long tables) {
    long lacking = Math.max(0, tables - staying.get());
    return selection.described().stream()
            .filter(id -> !selection.ids().contains(id))
            .filter(this::isMarked)
            .limit(lacking)
            .count()
        == lacking;
  }

  private boolean isMarked(ObjectId id) {
    return unlessForbidden(
        () -> ListedObject.named(id, target)
            .read(ReadOptions.IF_MARKED)
            .filter(live -> mark.equals(live.state().mark()))
            .isPresent(),
        unknown -> false);
  }

  /** The last change is the mark's removal, unless a filter keeps the mark. */
  private static ObjectPlan flagged(ObjectPlan plan) {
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
