package dev.kiri.sandbox.sequences;

/**
 * What befalls one live run.
 *
 * @param percent how far through its writes, or negative for while it plans
 * @param reads how many reads are served from there, unless a write comes first
 */
record Fault(Kind kind, int percent, int reads) {
  static final Fault NONE = new Fault(Kind.NONE, 0, 0);

  enum Kind {
    NONE,
    /** No request is served from here on, and only the write-ahead receipt is left. */
    KILL,
    /** One write gets a 409. */
    REJECT_ONE,
    /** Every write gets a 409 from here on. */
    REJECT_ALL,
    /** Someone edits the catalog once the run has planned, before it sends another request. */
    EDIT_AFTER_PLANNING,
    /** Someone gets in just before the first write, where only a precondition can tell. */
    EDIT_BEFORE_WRITE
  }

  static Fault random(SequenceDice dice) {
    int roll = dice.below(100);
    if (roll < 3) {
      return new Fault(Kind.KILL, -1, dice.below(16));
    }
    if (roll < 30) {
      return new Fault(Kind.KILL, dice.below(100), dice.below(4));
    }
    if (roll < 39) {
      return new Fault(roll < 35 ? Kind.REJECT_ONE : Kind.REJECT_ALL, dice.below(100), 0);
    }
    if (roll < 62) {
      return new Fault(roll < 54 ? Kind.EDIT_AFTER_PLANNING : Kind.EDIT_BEFORE_WRITE, 0, 0);
    }
    return NONE;
  }
}
