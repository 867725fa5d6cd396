package dev.kiri.planner.diff;

import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.Remainder;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.waiver.ObjectWaivers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a live table differs from what is wanted, before asking what can be written.
 *
 * @param disowned tags that are to stay and no longer be kiri's
 * @param inScope the live annotations that the run may touch
 * @param findings what no write would mend
 * @param inherited the class tags of the columns that only inherit their class, with that class
 * @param leftComments the differences in an unmarked table's comments that are out of scope
 */
public record Comparison(
    @Nullable String sourceUrn,
    @Nullable String owner,
    List<Change> differences,
    Set<Key> disowned,
    Predicate<Key> inScope,
    List<Finding> findings,
    Map<Key, String> inherited,
    List<Change> leftComments,
    Intent intent,
    Remainder remainder,
    ObjectWaivers waivers) {

  /** For a table that is compared with no contract. */
  static Comparison of(
      @Nullable String sourceUrn,
      @Nullable String owner,
      List<Change> differences,
      Set<Key> disowned,
      Predicate<Key> inScope,
      List<Finding> findings,
      Intent intent) {
    return new Comparison(
        sourceUrn,
        owner,
        differences,
        disowned,
        inScope,
        findings,
        Map.of(),
        List.of(),
        intent,
        Remainder.NONE,
        ObjectWaivers.NONE);
  }

  Comparison with(ObjectWaivers applying) {
    return new Comparison(
        sourceUrn,
        owner,
        differences,
        disowned,
        inScope,
        findings,
        inherited,
        leftComments,
        intent,
        remainder,
        applying);
  }

  /** For a table that is not to be written. */
  static Comparison only(@Nullable String sourceUrn, @Nullable String owner, Finding finding) {
    return of(
        sourceUrn,
        owner,
        List.of(),
        Set.of(),
        key -> false,
        List.of(finding),
        new Intent.Everything());
  }

  /**
   * The annotations that a stale read would make look wrong: those that differ, and a mark that
   * blocks. Once the mark is gone nothing leads to a tag that was missed, so its removal puts every
   * column in doubt.
   */
  public List<Key> keysToConfirm(LiveState live) {
    if (findings.stream().anyMatch(finding -> Key.MARK.field().equals(finding.field()))) {
      return List.of(Key.MARK);
    }
    List<Key> toConfirm = new ArrayList<>();
    for (Change change : differences) {
      toConfirm.add(change.key());
      if (change.releases()) {
        live.columnTypes().keySet().forEach(column -> toConfirm.add(Key.ledger(column)));
      }
    }
    return toConfirm;
  }
}
