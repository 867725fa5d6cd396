package dev.kiri.graph.check;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.waivers.Waiver;
import dev.kiri.graph.Flow;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.waiver.WaiverPattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a check found.
 *
 * @param path the flows that lead to the subject, in order; empty where lineage plays no part
 * @param source where the subject's contract describes it
 * @param waiver the reason of the waiver that covers it; null if none does
 */
public record Violation(
    Rule rule,
    Flow.End subject,
    String message,
    List<Flow> path,
    List<String> owners,
    @Nullable Location source,
    @Nullable String waiver) {

  public RunOutcome outcome() {
    return waiver == null ? RunOutcome.FAILED : RunOutcome.PASSED;
  }

  Waiver waiverFor(String reason) {
    return Waiver.of(
        rule.label(), WaiverPattern.exactly(subject.dataset(), subject.column()), reason);
  }
}
