package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.text.Printable;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.TablePlan;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;

/** Counts what a run's plans hold. Read it once they are all added. */
public final class Tally {
  private final Map<Finding.Kind, Long> findings = new EnumMap<>(Finding.Kind.class);
  private long tables;
  private long tablesChanged;
  private long calls;
  private long added;
  private long replaced;
  private long removed;
  private long risky;
  private long blocked;
  private boolean leavesSomeUndone;

  public synchronized void add(TablePlan plan) {
    tables++;
    tablesChanged += plan.calls().isEmpty() ? 0 : 1;
    calls += plan.calls().size();
    leavesSomeUndone |= !plan.unmended().isEmpty();
    for (Change change : plan.changes()) {
      if (change.removes()) {
        removed++;
      } else if (change.before() == null) {
        added++;
      } else {
        replaced++;
      }
      risky += change.risk() == null ? 0 : 1;
    }
    for (Finding finding : plan.findings()) {
      findings.merge(finding.kind(), 1L, Long::sum);
      blocked += finding.blocks() ? 1 : 0;
    }
  }

  long tables() {
    return tables;
  }

  long tablesChanged() {
    return tablesChanged;
  }

  boolean leavesSomeUndone() {
    return leavesSomeUndone;
  }

  public long calls() {
    return calls;
  }

  public long risky() {
    return risky;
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
