package dev.kiri.contracts;

import java.util.Comparator;

/** Something wrong or doubtful in a user's file: where, why and what to do. */
public record Problem(Severity severity, Location at, String cause, String fix)
    implements Comparable<Problem> {
  private static final Comparator<Problem> ORDER = Comparator.comparing(Problem::at)
      .thenComparing(Problem::cause)
      .thenComparing(Problem::severity)
      .thenComparing(Problem::fix);

  /** A note never fails a run, a warning only under {@code --strict}, an error always. */
  public enum Severity {
    NOTE,
    WARNING,
    ERROR
  }

  public static Problem error(Location at, String cause, String fix) {
    return new Problem(Severity.ERROR, at, cause, fix);
  }

  public static Problem warning(Location at, String cause, String fix) {
    return new Problem(Severity.WARNING, at, cause, fix);
  }

  public static Problem note(Location at, String cause, String fix) {
    return new Problem(Severity.NOTE, at, cause, fix);
  }

  public boolean fails(boolean strict) {
    return severity == Severity.ERROR || (strict && severity == Severity.WARNING);
  }

  @Override
  public int compareTo(Problem other) {
    return ORDER.compare(this, other);
  }
}
