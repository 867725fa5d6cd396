package dev.kiri.planner.adopt;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has been declared about one object.
 *
 * @param line newest first: the working tree, the last commit, and so on along the branch
 * @param merged versions from the branches that were merged into it
 * @param gap why some of its past is unknown, with the fix; null if none is
 */
public record ContractHistory(
    List<ContractVersion> line,
    List<ContractVersion> merged,
    @Nullable String gap) {
  boolean ever(Predicate<ContractVersion> test) {
    return line.stream().anyMatch(test) || merged.stream().anyMatch(test);
  }

  /** How many of the newest versions pass, without a break. */
  int streak(Predicate<ContractVersion> test) {
    return (int) line.stream().takeWhile(test).count();
  }

  /** The versions before that many of the newest. */
  Stream<ContractVersion> before(int newest) {
    return line.stream().skip(newest);
  }
}
