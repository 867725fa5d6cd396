package dev.kiri.targets.probe;

import java.util.function.Supplier;

/**
 * One line of a probe.
 *
 * @param required whether kiri relies on it, so that a refusal is a failure and not just an answer
 */
public record Experiment(String name, boolean required, Supplier<Verdict> attempt) {
  public static Experiment required(String name, Supplier<Verdict> attempt) {
    return new Experiment(name, true, attempt);
  }

  public static Experiment question(String name, Supplier<Verdict> attempt) {
    return new Experiment(name, false, attempt);
  }

  public static Experiment skipped(String name, String reason) {
    return question(name, () -> Verdict.skipped(reason));
  }

  /** Itself if the table suits it, and otherwise a line that says what it needs. */
  public Experiment needs(boolean suits, String what) {
    return suits ? this : skipped(name, "needs " + what);
  }
}
