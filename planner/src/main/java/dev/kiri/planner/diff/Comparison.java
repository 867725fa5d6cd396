package dev.kiri.planner.diff;

import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a live table differs from what is wanted, before asking what can be written.
 *
 * @param disowned tags that are to stay and no longer be kiri's
 * @param inScope the live annotations that the run may touch
 * @param findings what no write would mend
 */
public record Comparison(
    @Nullable String sourceUrn,
    @Nullable String owner,
    List<Change> differences,
    Set<Key> disowned,
    Predicate<Key> inScope,
    List<Finding> findings) {
  static Comparison only(
      @Nullable String sourceUrn, @Nullable String owner, List<Finding> findings) {
    return new Comparison(sourceUrn, owner, List.of(), Set.of(), key -> false, findings);
  }

  /**
   * The annotations that a stale read would make look wrong: those that differ, and a mark that
   * blocks.
   */
  public List<Key> keysInDoubt() {
    boolean blockedByMark =
        findings.stream().anyMatch(finding -> Key.MARK.field().equals(finding.field()));
    return blockedByMark
        ? List.of(Key.MARK)
        : differences.stream().map(Change::key).toList();
  }
}
