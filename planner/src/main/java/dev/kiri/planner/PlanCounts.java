package dev.kiri.planner;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What a run's plans add up to.
 *
 * @param written the objects that get a call
 * @param changing those, and the ones with deferred changes
 * @param risky deferred changes included, which are not among those that are risky now
 * @param findings by kind, without those that are waived or ignored
 * @param ignored the findings that the gate leaves out
 */
public record PlanCounts(
    long objects,
    long written,
    long changing,
    long calls,
    long added,
    long replaced,
    long removed,
    long risky,
    long riskyNow,
    long deferred,
    long blocked,
    boolean leavesSomeUndone,
    boolean onlyTables,
    Map<Finding.Kind, Long> findings,
    long waived,
    long ignored,
    RunOutcome outcome) {
  public static final PlanCounts NONE = new PlanCounts(
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, true, Map.of(), 0, 0, RunOutcome.PASSED);

  public PlanCounts plus(ObjectPlan plan, Gate gate) {
    List<Change> changes = plan.changes();
    List<Finding> found = gate.findingsOf(plan);
    Map<Finding.Kind, Long> byKind = new TreeMap<>(findings);
    found.stream()
        .filter(finding -> !finding.isWaived())
        .forEach(finding -> byKind.merge(finding.kind(), 1L, Long::sum));
    return new PlanCounts(
        objects + 1,
        written + (plan.calls().isEmpty() ? 0 : 1),
        changing + (plan.calls().isEmpty() && plan.remainder().deferred().isEmpty() ? 0 : 1),
        calls + plan.calls().size(),
        added + count(changes, change -> !change.removes() && change.before() == null),
        replaced + count(changes, change -> !change.removes() && change.before() != null),
        removed + count(changes, Change::removes),
        risky + plan.risky().size(),
        riskyNow + count(changes, change -> change.risk() != null),
        deferred + plan.remainder().deferred().size(),
        blocked + count(found, Finding::blocks),
        leavesSomeUndone
            || !plan.unresolved().isEmpty()
            || !plan.remainder().equals(Remainder.NONE),
        onlyTables && !plan.id().kind().isColumnless(),
        byKind,
        waived + count(found, Finding::isWaived),
        ignored + (gate.ignoresBookkeeping() ? plan.findings().size() - found.size() : 0),
        found.stream().map(gate::judge).reduce(outcome, RunOutcome::and));
  }

  public long count(Finding.Kind kind) {
    return findings.getOrDefault(kind, 0L);
  }

  private static <T> long count(List<T> items, Predicate<T> test) {
    return items.stream().filter(test).count();
  }
}
