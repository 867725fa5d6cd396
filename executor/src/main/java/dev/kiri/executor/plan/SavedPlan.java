package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.scope.Selection;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.diff.ReviewedChanges;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.Redaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a run to the changes of a plan that was reviewed. */
final class SavedPlan {
  private static final int MOST_LISTED = 1_000;

  private final PlanFile file;
  private final Selection selection;

  /** How many of each object's reviewed values the catalog does not hold yet. */
  private final Map<ObjectId, Long> outstanding = new ConcurrentHashMap<>();

  SavedPlan(PlanFile file, Selection selection) {
    this.file = file;
    this.selection = selection;
  }

  /** Thread-safe. */
  void note(LiveObject object) {
    LiveState live = object.state();
    outstanding.put(live.id(), file.entryOf(live.id()).asReviewed().outstandingOn(live));
  }

  /**
   * Refuses, naming what moved, unless the file holds every change that is now planned. Gives how
   * many of its own are not.
   */
  long requireCovers(Plan planned) {
    requireVisited(planned);
    Map<ObjectId, Long> unwanted = new HashMap<>(outstanding);
    List<RefusedException.Unreviewed> listed = new ArrayList<>();
    long moved = 0;
    for (ObjectPlan plan : planned.unmasked()) {
      ReviewedChanges reviewed = file.entryOf(plan.id().subject()).asReviewed();
      long accountedFor =
          Stream.concat(plan.changes().stream(), plan.remainder().deferred().stream())
                  .map(Change::key)
                  .filter(key -> !key.isLedger())
                  .distinct()
                  .count()
              + plan.unresolved().stream()
                  .filter(finding -> finding.hindersWriting() || holdsBack(finding, reviewed))
                  .count();
      // A finding about the whole object says why none of its changes is made.
      boolean heldBack = plan.calls().isEmpty()
          && plan.unresolved().stream()
              .anyMatch(finding -> finding.column() == null
                  && (finding.hindersWriting() || (finding.isWaived() && finding.field() == null)));
      unwanted.computeIfPresent(
          plan.id(), (id, count) -> heldBack ? 0 : Math.max(0, count - accountedFor));
      for (Change change : reviewed.unreviewedIn(plan)) {
        if (moved++ < MOST_LISTED) {
          listed.add(new RefusedException.Unreviewed(
              plan.id(),
              Redaction.change(change),
              reviewed.lastOf(change.key()).map(Redaction::change).orElse(null)));
        }
      }
    }
    if (moved > 0) {
      throw new RefusedException(
          "the plan is stale, with %s not reviewed. Plan again"
              .formatted(Printable.count(moved, "change")),
          false,
          listed);
    }
    return unwanted.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Whether a waiver, added since the review, keeps a reviewed change from being made. */
  private static boolean holdsBack(Finding finding, ReviewedChanges reviewed) {
    return finding.isWaived()
        && finding
            .annotation()
            .map(key -> reviewed.lastOf(key).isPresent())
            .orElse(finding.kind() == Finding.Kind.SCHEMA);
  }

  /** Only a prune can have taken its own object out of the run, or been overtaken by a drop. */
  private void requireVisited(Plan planned) {
    boolean allRead = planned.counts().count(Finding.Kind.UNREADABLE) == 0;
    Set<ObjectId> visited =
        planned.unmasked().keys().stream().map(ObjectId::subject).collect(Collectors.toSet());
    file.requireNoneAmong(
        file.ids().stream()
            .filter(id -> !selection.ids().contains(id) && !visited.contains(id))
            .filter(id -> {
              PlanFile.Entry entry = file.entryOf(id);
              boolean settled = selection.wanted().contains(id)
                  ? !allRead || (entry.isPrune() && outstanding.getOrDefault(id, 0L) == 0)
                  : entry.isLooseLineage() && selection.admitsEverySource();
              return !settled;
            })
            .toList(),
        "no contract here describes it, or a filter or the target leaves it out");
  }
}
