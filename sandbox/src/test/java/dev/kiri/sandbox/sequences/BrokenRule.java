package dev.kiri.sandbox.sequences;

/** A promise that kiri broke. */
final class BrokenRule extends AssertionError {
  private static final long serialVersionUID = 1;

  private BrokenRule(String rule, Object evidence) {
    super(rule + ": " + evidence);
  }

  static void require(boolean holds, String rule, Object evidence) {
    if (!holds) {
      throw new BrokenRule(rule, evidence);
    }
  }
}
