package dev.kiri.planner.diff;

import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.Risk;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Sorts a table's differences into those that can be written, those that wait and the rest. */
final class WritableChanges {
  final List<Change> changes = new ArrayList<>();
  final List<Change> deferred = new ArrayList<>();
  final List<Finding> refused = new ArrayList<>();

  /** The comments that a first mark leaves for a later push. */
  final List<Change> leftComments = new ArrayList<>();

  /** The tags whose removal must come before any other tag is written. */
  final Set<Key> makingRoom = new HashSet<>();

  WritableChanges(
      Comparison comparison,
      CallRenderer table,
      Ownership ownership,
      PlanOptions options,
      Dialect dialect) {
    if (comparison.differences().isEmpty()) {
      return;
    }
    Optional<TagQuota> quota = dialect
        .sharedTagLimits()
        .map(limits -> new TagQuota(limits, ownership, options.governance(), comparison));
    Optional<Obstacle> toMarking = Optional.empty();
    boolean leavesSome = false;
    leftComments.addAll(comparison.leftComments());
    for (Change change : comparison.differences().stream()
        .sorted(TagQuota.mostImportantFirst(
            options.governance(), comparison.inherited().keySet()))
        .toList()) {
      // No tag goes on a table that cannot be marked: nothing would say whose it is.
      Optional<Obstacle> obstacle = toMarking
          .filter(unused -> change.key().isTag())
          .or(() -> noPlaceFor(change.key(), table.state(), dialect).map(Obstacle.Unsupported::new))
          .or(() -> table.obstacleTo(change))
          .or(() -> quota.flatMap(left -> left.take(change)));
      if (obstacle.isEmpty()) {
        changes.add(change);
        continue;
      }
      refuse(change, obstacle.get(), comparison.intent());
      leavesSome |= change.removes();
      if (change.key().isComment()) {
        leftComments.add(change);
      }
      if (change.key().equals(Key.MARK)) {
        toMarking = obstacle;
      }
    }
    if (leavesSome) {
      changes.removeIf(Change::releases);
    }
    if (ownership.live().mark() != null || changes.stream().noneMatch(Change::marks)) {
      leftComments.clear();
    }
    // Once the table is marked, a later push would replace those comments without asking.
    if (leftComments.stream().anyMatch(change -> change.before() != null)) {
      changes.replaceAll(change -> change.marks() ? change.withRisk(Risk.OVERWRITES) : change);
    }
    quota.ifPresent(left -> makeRoom(left, comparison, options));
  }

  /** What an object cannot hold, however the target writes the rest. */
  static Optional<String> noPlaceFor(Key key, LiveState live, Dialect dialect) {
    ObjectKind kind = live.id().kind();
    if (key.isTag() && !dialect.takesTags(kind)) {
      return Optional.of(
          "kiri has no place for tags on a %s of this target".formatted(kind.label()));
    }
    if (key.isLineage() && kind.isColumnless()) {
      return Optional.of("kiri writes lineage only into tables");
    }
    return key.fieldPath().isEmpty() || live.spellField(key).isPresent()
        ? Optional.empty()
        : Optional.of("the column has no such field, or none that can hold a comment");
  }

  private void refuse(Change change, Obstacle obstacle, Intent intent) {
    if (obstacle instanceof Obstacle.Unbuilt unbuilt && intent.awaitsUpstreamOf(change)) {
      deferred.add(change);
      refused.add(Finding.heldBack(change, Finding.Kind.PENDING, unbuilt.reason()));
    } else {
      refused.add(obstacle.findingFor(change));
    }
  }

  private void makeRoom(TagQuota quota, Comparison comparison, PlanOptions options) {
    makingRoom.addAll(quota.freed());
    for (Change removal : quota.displaced()) {
      Key key = removal.key();
      if (comparison.differences().stream()
          .noneMatch(change -> change.key().equals(key) && change.removes())) {
        changes.add(removal);
      }
      if (options.inheritedTags()
          && !comparison.intent().isPartial()
          && comparison.inScope().test(key)
          && comparison.differences().stream().noneMatch(change -> change.key().equals(key))) {
        refused.add(quota
            .noRoomOnColumns()
            .findingFor(Change.of(key, null, comparison.inherited().get(key))));
      }
    }
  }
}
