package dev.kiri.executor.plan;

import static dev.kiri.executor.live.TargetException.runUnlessForbidden;
import static dev.kiri.executor.live.TargetException.unlessForbidden;

import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.work.Lazy;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.scope.ObjectSketch;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Keeps an object from being pruned while a described one that may be its new name is missing: it
 * still holds the data. Thread-safe.
 */
final class RenameGuard {
  /** @param awaited whether it arrives with the pull request, and need not exist yet */
  private record Missing(ObjectSketch sketch, boolean awaited) {}

  private final Target target;
  private final Selection selection;
  private final Governance governance;

  /** Whatever the filters, and looked for only once something is pruned. */
  private final Lazy<List<Missing>> missing = new Lazy<>(this::findMissing);

  RenameGuard(Target target, Selection selection, Governance governance) {
    this.target = target;
    this.selection = selection;
    this.governance = governance;
  }

  ObjectPlan guard(ObjectPlan prune, LiveState live) {
    if (live.mark() == null) {
      return prune;
    }
    Predicate<ObjectSketch> mayRename = ObjectSketch.mayRename(live, governance);
    return missing.get().stream()
        .filter(one -> mayRename.test(one.sketch())
            || holdsWhatIsMissingFrom(live.id(), one.sketch().id()))
        .findFirst()
        .map(successor -> prune.heldBack(
            "kiri's annotations are kept until %s exists, since that may be this %s's new name"
                .formatted(successor.sketch().id(), live.id().kind().label()),
            successor.awaited() || selection.intentFor(live.id()).awaits(null)))
        .orElse(prune);
  }

  /** A schema or catalog is being renamed if what the new one is to hold is still in the old. */
  private boolean holdsWhatIsMissingFrom(ObjectId old, ObjectId renamed) {
    return old.kind().isContainer()
        && old.kind() == renamed.kind()
        && missing.get().stream()
            .map(one -> one.sketch().id())
            .filter(id -> id.parent().andOutwards().contains(renamed))
            .map(id -> new ObjectId(
                id.kind(),
                old.catalog(),
                old.kind() == ObjectKind.SCHEMA ? old.schema() : id.schema(),
                id.object()))
            .anyMatch(id -> exists(id, true));
  }

  private boolean exists(ObjectId id, boolean ifForbidden) {
    return unlessForbidden(
        () -> ListedObject.named(id, target).read(ReadOptions.IF_MARKED).isPresent(),
        forbidden -> ifForbidden);
  }

  /** Those that should exist already come first, since they block. */
  private List<Missing> findMissing() {
    SortedSet<ObjectId> unseen = new TreeSet<>(selection.describedOrExcluded());
    for (ObjectId schema : unseen.stream()
        .filter(id -> id.kind() == ObjectKind.TABLE)
        .map(ObjectId::parent)
        .distinct()
        .toList()) {
      runUnlessForbidden(
          () -> target.list(schema, ObjectKind.TABLE, listed -> unseen.remove(listed.id())),
          askedByNameBelow -> {});
    }
    return unseen.stream()
        .filter(name -> !exists(name, false))
        .map(name -> new Missing(
            selection.sketch(name),
            selection.described().contains(name)
                && selection.intentFor(selection.desiredState(name)).awaits(null)))
        .sorted(Comparator.comparing(Missing::awaited))
        .toList();
  }
}
