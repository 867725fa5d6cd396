package dev.kiri.planner.diff;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Orders a table's changes so that a run cut off anywhere leaves nothing of kiri's unowned. */
final class Steps {
  /**
   * On each object: the mark, the ledger, then the tags they vouch for. The table comes before its
   * columns.
   */
  private static final Comparator<Change> WRITING = Comparator.comparing(
      Change::key,
      Comparator.comparing((Key key) -> requireNonNullElse(key.column(), ""))
          .thenComparingInt(Steps::seniority)
          .thenComparing(Comparator.naturalOrder()));

  private static final Comparator<Change> REMOVING = Comparator.comparing(
      Change::key,
      Comparator.comparing((Key key) -> key.column() == null)
          .thenComparing(key -> requireNonNullElse(key.column(), ""))
          .thenComparingInt(key -> -seniority(key))
          .thenComparing(Comparator.naturalOrder()));

  private Steps() {}

  /** The keys are those whose removal makes room for other tags. */
  static List<Step> of(List<Change> changes, Ledgers ledgers, Set<Key> makingRoom) {
    List<Change> left = new ArrayList<>(changes);
    left.addAll(ledgers.beforeWriting());
    List<Change> shrunk = new ArrayList<>();
    ledgers.afterRemoving().forEach(change -> (change.removes() ? left : shrunk).add(change));
    // Handing the table over can take away the right to write to it.
    Step handOver = take(left, CallKind.ASSET_UPSERT, change -> change.key().equals(Key.OWNER));
    List<Step> steps = new ArrayList<>();
    // A project that loses the race for the mark must not have written anything else.
    steps.add(take(left, CallKind.TAG_ASSIGN, Change::marks));
    steps.add(take(left, CallKind.TAG_REMOVE, change -> makingRoom.contains(change.key())));
    steps.add(take(left, CallKind.TAG_ASSIGN, change -> true));
    List<Step> removals = List.of(
        take(left, CallKind.TAG_REMOVE, change -> true), new Step(CallKind.TAG_ASSIGN, shrunk));
    // Masks hang on tags, so they wait for nothing. But a table is released only once all else is
    // done.
    boolean releases = changes.stream().anyMatch(Change::releases);
    if (!releases) {
      steps.addAll(removals);
    }
    Stream.of(
            CallKind.COLUMN_UPSERT,
            CallKind.ASSET_UPSERT,
            CallKind.LINEAGE_UPSERT,
            CallKind.LINEAGE_REMOVE)
        .forEach(kind -> steps.add(take(left, kind, change -> true)));
    if (releases) {
      steps.addAll(removals);
    }
    steps.add(handOver);
    steps.removeIf(step -> step.changes().isEmpty());
    return steps;
  }

  /** Moves the matching changes of one kind into a step. */
  private static Step take(List<Change> left, CallKind kind, Predicate<Change> filter) {
    Predicate<Change> taken = change -> CallKind.of(change) == kind && filter.test(change);
    Step step = new Step(
        kind,
        left.stream()
            .filter(taken)
            .sorted(kind == CallKind.TAG_REMOVE ? REMOVING : WRITING)
            .toList());
    left.removeIf(taken);
    return step;
  }

  private static int seniority(Key key) {
    if (key.equals(Key.MARK)) {
      return 0;
    }
    return key.isLedger() ? 1 : 2;
  }
}
