package dev.kiri.graph.check;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.contracts.waivers.Waiver;
import dev.kiri.graph.Flow;
import dev.kiri.graph.access.AccessAnswer;
import dev.kiri.planner.RunOutcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What some checks found.
 *
 * @param blindSpots why some of them saw only part of the estate, or none
 * @param owners of the tables that the access gate guards. They fail nothing
 */
public record CheckResult(
    Map<Rule, List<Violation>> byRule, Map<Rule, BlindSpot> blindSpots, List<Owner> owners) {
  /** One who could grant themselves access to a table. */
  public record Owner(String table, @JsonUnwrapped AccessAnswer.Via via) {}

  public List<Violation> violations() {
    return byRule.values().stream().flatMap(List::stream).toList();
  }

  public List<Violation> failing() {
    return violations().stream()
        .filter(one -> one.outcome() != RunOutcome.PASSED)
        .toList();
  }

  CheckResult only(Predicate<Violation> wanted) {
    Map<Rule, List<Violation>> kept = new EnumMap<>(Rule.class);
    byRule.forEach((rule, found) -> kept.put(rule, found.stream().filter(wanted).toList()));
    return new CheckResult(kept, blindSpots, owners);
  }

  /**
   * What a change answers for: all findings in the contract files that it touches, and elsewhere
   * those that the merge base did not have, as when a column upstream has become PII.
   */
  public CheckResult since(CheckResult base, Set<String> changedFiles) {
    Set<List<Object>> known =
        base.violations().stream().map(CheckResult::identityOf).collect(Collectors.toSet());
    return only(one -> !known.contains(identityOf(one))
        || (one.source() != null && changedFiles.contains(one.source().file())));
  }

  private static List<Object> identityOf(Violation one) {
    return List.of(one.rule(), one.subject(), one.message(), one.outcome());
  }

  /**
   * Waivers for what fails, each once. Of the leaks on one path only the first gets one, since that
   * ends the path. Another path may then show.
   */
  public List<Waiver> waiversFor(String reason) {
    Set<Flow.End> leaks = failing().stream()
        .filter(one -> one.rule() == Rule.PII_LEAK)
        .map(Violation::subject)
        .collect(Collectors.toSet());
    return failing().stream()
        .filter(one -> one.rule() != Rule.PII_LEAK
            || one.path().stream().map(Flow::from).noneMatch(leaks::contains))
        .map(one -> one.waiverFor(reason))
        .distinct()
        .toList();
  }

  /** The names of the checks that saw all that they need. */
  public Set<String> completeChecks() {
    return byRule.keySet().stream()
        .filter(rule -> !blindSpots.containsKey(rule))
        .map(Rule::label)
        .collect(Collectors.toSet());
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
    if (!failing().isEmpty()) {
      return RunOutcome.FAILED;
    }
    return rulesNamed && !blindSpots.isEmpty() ? RunOutcome.UNKNOWN : RunOutcome.PASSED;
  }
}
