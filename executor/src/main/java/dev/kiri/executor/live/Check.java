package dev.kiri.executor.live;

import java.util.List;
import java.util.function.Supplier;

/**
 * One line of a target's health report.
 *
 * @param grants statements that would mend it
 */
public record Check(String name, Status status, String detail, List<String> grants) {
  /** From best to worst. */
  public enum Status {
    OK,
    /** Worth knowing, and no hindrance. */
    NOTE,
    /** Part of a push would be blocked or fail. */
    LACKING,
    BAD_CONFIG,
    NO_ACCESS
  }

  public static Check of(String name, Status status, String detail) {
    return new Check(name, status, detail, List.of());
  }

  public static Check ok(String name, String detail) {
    return of(name, Status.OK, detail);
  }

  public static Check note(String name, String detail) {
    return of(name, Status.NOTE, detail);
  }

  public static Check lacking(String name, String detail, List<String> grants) {
    return new Check(name, Status.LACKING, detail, grants);
  }

  /** Runs a probe. A refusal becomes its result, but losing all access is thrown. */
  public static Check attempt(String name, Supplier<Check> probe) {
    return TargetException.unlessFailed(probe, failure -> lacking(name, failure.line(), List.of()));
  }
}
