package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.text.Printable;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.Remainder;
import dev.kiri.planner.scope.ContractChanges;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;

/** Counts what a run's plans hold. Read it once they are all added. */
public final class PlanCounts {
  private final Map<Finding.Kind, Long> findings = new EnumMap<>(Finding.Kind.class);
  private long tables;
  private long tablesChanged;
  private long tablesWithChanges;
  private long calls;
  private long added;
  private long replaced;
  private long removed;
  private long risky;
  private long riskyNow;
  private long deferred;
  private long blocked;
  private boolean leavesSomeUndone;

  public synchronized void add(ObjectPlan plan) {
    tables++;
    tablesChanged += plan.calls().isEmpty() ? 0 : 1;
    tablesWithChanges += plan.calls().isEmpty() && plan.remainder().deferred().isEmpty() ? 0 : 1;
    calls += plan.calls().size();
    leavesSomeUndone |= !plan.unresolved().isEmpty() || !plan.remainder().equals(Remainder.NONE);
    deferred += plan.remainder().deferred().size();
    risky += plan.risky().size();
    for (Change change : plan.changes()) {
      if (change.removes()) {
        removed++;
      } else if (change.before() == null) {
        added++;
      } else {
        replaced++;
      }
      riskyNow += change.risk() == null ? 0 : 1;
    }
    for (Finding finding : plan.findings()) {
      findings.merge(finding.kind(), 1L, Long::sum);
      blocked += finding.blocks() ? 1 : 0;
    }
  }

  long tables() {
    return tables;
  }

  /** Deferred changes included. */
  long tablesWithChanges() {
    return tablesWithChanges;
  }

  boolean leavesSomeUndone() {
    return leavesSomeUndone;
  }

  public long calls() {
    return calls;
  }

  /** Deferred changes included. */
  public long risky() {
    return risky;
  }

  /** Those among the calls. */
  public long riskyNow() {
    return riskyNow;
  }

  public long deferred() {
    return deferred;
  }

  public long blocked() {
    return blocked;
  }

  public long count(Finding.Kind kind) {
    return findings.getOrDefault(kind, 0L);
  }

  /** Such as "3 to add, 1 to change, 0 to remove, in 2 calls to 1 table". */
  String describeChanges() {
    return "%s to add, %s to change, %s to remove, in %s to %s"
        .formatted(
            added,
            replaced,
            removed,
            Printable.count(calls, "call"),
            Printable.count(tablesChanged, "table"));
  }

  /** Such as " 2 deferred. Breaking changes to 1 table.". Empty if there are neither. */
  String describeRest(ContractChanges contracts) {
    return (deferred == 0 ? "" : " %s deferred.".formatted(deferred))
        + (contracts.breaking().isEmpty()
            ? ""
            : " Breaking changes to %s."
                .formatted(Printable.count(contracts.breaking().size(), "table")));
  }

  /** What verify found, in one line. */
  public String verdict(String target) {
    String drift = describeFindings(Finding.Kind::isDrift);
    String others = describeFindings(kind -> !kind.isDrift());
    String outcome =
        count(Finding.Kind.UNREADABLE) > 0 ? "Not everything could be read." : "No drift.";
    return "Checked %s on %s. %s%s"
        .formatted(
            Printable.count(tables, "table"),
            target,
            drift.isEmpty() ? outcome : "Drift: " + drift + ".",
            others.isEmpty() ? "" : " Also: " + others + ".");
  }

  private String describeFindings(Predicate<Finding.Kind> kinds) {
    return findings.keySet().stream()
        .filter(kinds)
        .map(kind -> count(kind) + " " + kind.label())
        .collect(joining(", "));
  }
}
