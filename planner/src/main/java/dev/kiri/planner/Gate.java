package dev.kiri.planner;

import java.util.Set;

/**
 * The one place that decides whether a finding fails a run.
 *
 * @param failsIfBlocked whether a finding of any kind does if it keeps a push from finishing
 */
public record Gate(Set<Finding.Kind> failing, boolean failsIfBlocked) {
  /** A push mends drift, so it fails only on what it cannot mend. */
  public static final Gate PUSH = new Gate(Set.of(), true);

  public RunOutcome judge(Finding finding) {
    if (finding.kind() == Finding.Kind.UNREADABLE) {
      return RunOutcome.UNKNOWN;
    }
    return failing.contains(finding.kind()) || (failsIfBlocked && finding.blocks())
        ? RunOutcome.FAILED
        : RunOutcome.PASSED;
  }
}
