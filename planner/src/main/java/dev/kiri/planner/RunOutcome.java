package dev.kiri.planner;

/** How a run ended, from best to worst. */
public enum RunOutcome {
  PASSED,
  FAILED,
  /** Something could not be read, so no answer can be trusted. */
  UNKNOWN;

  public RunOutcome and(RunOutcome other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
