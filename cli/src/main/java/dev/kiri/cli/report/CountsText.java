package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.text.Printable;
import dev.kiri.planner.PlanCounts;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.scope.ContractChanges;

/** Puts a run's counts into words. */
public final class CountsText {
  private CountsText() {}

  /** Such as "3 to add, 1 to change, 0 to remove, in 2 calls to 1 table". */
  static String changes(PlanCounts counts) {
    return "%s to add, %s to change, %s to remove, in %s to %s"
        .formatted(
            counts.added(),
            counts.replaced(),
            counts.removed(),
            Printable.count(counts.calls(), "call"),
            Printable.count(counts.written(), noun(counts)));
  }

  /** Such as " 2 deferred. Breaking changes to 1 table.". Empty if there are neither. */
  static String rest(PlanCounts counts, ContractChanges contracts) {
    boolean onlyTables =
        contracts.breaking().stream().allMatch(each -> each.id().kind() == ObjectKind.TABLE);
    return (counts.deferred() == 0 ? "" : " %s deferred.".formatted(counts.deferred()))
        + waived(counts.waived())
        + (contracts.breaking().isEmpty()
            ? ""
            : " Breaking changes to %s."
                .formatted(
                    Printable.count(contracts.breaking().size(), onlyTables ? "table" : "object")));
  }

  /** What verify found, in one line. */
  public static String verdict(PlanCounts counts, String target) {
    String drift = findings(counts, true);
    String others = findings(counts, false);
    String outcome =
        counts.outcome() == RunOutcome.UNKNOWN ? "Not everything could be read." : "No drift.";
    return "Checked %s on %s. %s%s"
            .formatted(
                Printable.count(counts.objects(), noun(counts)),
                target,
                drift.isEmpty() ? outcome : "Drift: " + drift + ".",
                others.isEmpty() ? "" : " Also: " + others + ".")
        + waived(counts.waived())
        + (counts.ignored() == 0
            ? ""
            : " Ignored %s.".formatted(Printable.count(counts.ignored(), "bookkeeping tag")));
  }

  /** Such as " 2 waived.". Empty if none is. */
  static String waived(long count) {
    return count == 0 ? "" : " %s waived.".formatted(count);
  }

  static String noun(PlanCounts counts) {
    return counts.onlyTables() ? "table" : "object";
  }

  private static String findings(PlanCounts counts, boolean drift) {
    return counts.findings().keySet().stream()
        .filter(kind -> kind.isDrift() == drift)
        .map(kind -> counts.count(kind) + " " + kind.label())
        .collect(joining(", "));
  }
}
