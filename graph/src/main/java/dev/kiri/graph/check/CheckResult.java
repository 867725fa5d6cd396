package dev.kiri.graph.check;

import dev.kiri.planner.RunOutcome;
import java.util.List;
import java.util.Map;

/**
 * What some checks found.
 *
 * @param blindSpots why some of them saw only part of the estate, or none
 */
public record CheckResult(Map<Rule, List<Violation>> byRule, Map<Rule, BlindSpot> blindSpots) {
  public List<Violation> violations() {
    return byRule.values().stream().flatMap(List::stream).toList();
  }

  /** Whether a check needs something that the target has and no pull has read. */
  public boolean needsPull() {
    return blindSpots.values().stream().anyMatch(BlindSpot::unread);
  }

  /** A check that the target cannot supply leaves the answer unknown only if it was named. */
  public RunOutcome outcome(boolean rulesNamed) {
    if (needsPull()) {
      return RunOutcome.UNKNOWN;
    }
    if (!violations().isEmpty()) {
      return RunOutcome.FAILED;
    }
    return rulesNamed && !blindSpots.isEmpty() ? RunOutcome.UNKNOWN : RunOutcome.PASSED;
  }
}
