package dev.kiri.planner;

import java.util.List;
import java.util.Set;

/**
 * The one place that decides whether a finding fails a run.
 *
 * @param failsIfBlocked whether a finding of any kind does if it keeps a push from finishing
 * @param ignoresBookkeeping whether the tags in which kiri only keeps books are left out
 */
public record Gate(Set<Finding.Kind> failing, boolean failsIfBlocked, boolean ignoresBookkeeping) {
  /** A push mends drift, so it fails only on what it cannot mend. */
  public static final Gate PUSH = new Gate(Set.of(), true);

  public Gate(Set<Finding.Kind> failing, boolean failsIfBlocked) {
    this(failing, failsIfBlocked, false);
  }

  /** The findings that the run reports and judges. */
  public List<Finding> findingsOf(ObjectPlan plan) {
    if (!ignoresBookkeeping) {
      return plan.findings();
    }
    Set<Key> ignored = Set.copyOf(plan.bookkeeping());
    return plan.findings().stream()
        .filter(finding -> finding.kind() == Finding.Kind.UNREADABLE
            || finding
                .annotation()
                .filter(key -> key.isLedger() || ignored.contains(key))
                .isEmpty())
        .toList();
  }

  public RunOutcome judge(Finding finding) {
    if (finding.kind() == Finding.Kind.UNREADABLE) {
      return RunOutcome.UNKNOWN;
    }
    if (finding.isWaived()) {
      return RunOutcome.PASSED;
    }
    return failing.contains(finding.kind()) || (failsIfBlocked && finding.blocks())
        ? RunOutcome.FAILED
        : RunOutcome.PASSED;
  }
}
