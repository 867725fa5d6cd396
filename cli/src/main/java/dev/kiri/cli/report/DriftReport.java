package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.config.Project;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import java.util.Set;

/**
 * What verify found, for the formats that group it by owner.
 *
 * @param plans sorted by owner, then by table
 * @param failing the kinds that fail the run
 * @param filePrefix leads from the repository's root to the project
 */
public record DriftReport(
    String target,
    Iterable<ObjectPlan> plans,
    PlanCounts tally,
    Set<Finding.Kind> failing,
    String filePrefix) {
  public static String ownerOf(ObjectPlan plan) {
    return requireNonNullElse(plan.owner(), "no owner");
  }

  boolean fails(Finding finding) {
    return failing.contains(finding.kind()) || finding.kind() == Finding.Kind.UNREADABLE;
  }

  /** What no contract describes is put down to the project's own file. */
  Location locate(Finding finding) {
    return Sarif.fromRoot(
        filePrefix, requireNonNullElse(finding.source(), new Location(Project.FILE_NAME, 1)));
  }

  static String subjectOf(ObjectPlan plan, Finding finding) {
    return ChangeText.subject(plan.table().toString(), finding.column(), finding.field());
  }
}
