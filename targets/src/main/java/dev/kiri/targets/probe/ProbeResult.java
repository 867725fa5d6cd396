package dev.kiri.targets.probe;

import java.util.List;

/**
 * All that a probe found, fit to publish.
 *
 * @param complete false if the probe ended early, or could not put the table back
 */
public record ProbeResult(List<Line> lines, boolean complete) {
  /** An experiment's name and verdict. */
  public record Line(String name, Verdict verdict) {}

  public boolean hasFailure() {
    return lines.stream().anyMatch(line -> line.verdict().outcome() == Verdict.Outcome.FAILED);
  }
}
