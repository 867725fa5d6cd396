package dev.kiri.targets.probe;

/**
 * What one experiment showed.
 *
 * @param detail holds no host, name, secret or free text of the server's
 */
public record Verdict(Outcome outcome, String detail) {
  /** Only a failure means that a push would go wrong. */
  public enum Outcome {
    OK,
    /** An answer that kiri can live with, whichever it is. */
    NOTE,
    SKIPPED,
    FAILED
  }

  public static Verdict ok(String detail) {
    return new Verdict(Outcome.OK, detail);
  }

  public static Verdict note(String detail) {
    return new Verdict(Outcome.NOTE, detail);
  }

  public static Verdict skipped(String reason) {
    return new Verdict(Outcome.SKIPPED, reason);
  }

  public static Verdict failed(String detail) {
    return new Verdict(Outcome.FAILED, detail);
  }

  Verdict tolerated() {
    return outcome == Outcome.FAILED ? note(detail) : this;
  }
}
