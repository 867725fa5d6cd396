package dev.kiri.cli.run;

import dev.kiri.planner.RunOutcome;

/** What a script can tell from how kiri ended. */
public final class ExitCodes {
  public static final int OK = 0;

  /** Drift, or something was blocked or failed to apply. */
  public static final int DRIFT = 1;

  /** Bad usage, config or contract; nothing was written. */
  public static final int BAD_INPUT = 2;

  /** The catalog could not be read, so the answer is unknown. */
  public static final int UNKNOWN = 3;

  /** Refused before any write. */
  public static final int REFUSED = 4;

  private ExitCodes() {}

  public static int of(RunOutcome outcome) {
    return switch (outcome) {
      case PASSED -> OK;
      case FAILED -> DRIFT;
      case UNKNOWN -> UNKNOWN;
    };
  }
}
