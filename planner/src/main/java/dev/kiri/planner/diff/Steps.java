package dev.kiri.planner.diff;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Step;
import java.util.Comparator;
import java.util.List;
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

  static List<Step> of(List<Change> changes, Ledgers ledgers) {
    List<Change> shrunk =
        ledgers.afterRemoving().stream().filter(change -> !change.removes()).toList();
    List<Change> all = Stream.of(
            changes,
            ledgers.beforeWriting(),
            ledgers.afterRemoving().stream().filter(Change::removes).toList())
        .flatMap(List::stream)
        .toList();
    return Stream.of(
            // Column comments may assert an etag, which every other write moves.
            step(
                CallKind.COLUMN_UPSERT,
                all,
                Aspect.COMMENTS,
                change -> change.key().column() != null),
            step(
                CallKind.ASSET_UPSERT,
                all,
                Aspect.COMMENTS,
                change -> change.key().column() == null),
            step(CallKind.TAG_ASSIGN, all, Aspect.TAGS, change -> !change.removes()),
            step(CallKind.LINEAGE_UPSERT, all, Aspect.LINEAGE, change -> !change.removes()),
            step(CallKind.LINEAGE_REMOVE, all, Aspect.LINEAGE, Change::removes),
            step(CallKind.TAG_REMOVE, all, Aspect.TAGS, Change::removes),
            new Step(CallKind.TAG_ASSIGN, shrunk),
            // Handing the table over can take away the right to write to it.
            step(CallKind.ASSET_UPSERT, all, Aspect.OWNER, change -> true))
        .filter(step -> !step.changes().isEmpty())
        .toList();
  }

  private static Step step(
      CallKind kind, List<Change> changes, Aspect aspect, Predicate<Change> filter) {
    return new Step(
        kind,
        changes.stream()
            .filter(change -> change.key().aspect() == aspect)
            .filter(filter)
            .sorted(kind == CallKind.TAG_REMOVE ? REMOVING : WRITING)
            .toList());
  }

  private static int seniority(Key key) {
    if (key.equals(Key.MARK)) {
      return 0;
    }
    return key.isLedger() ? 1 : 2;
  }
}
