package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.config.Project;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Gate;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.PlanCounts;
import dev.kiri.planner.RunOutcome;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * What verify found.
 *
 * @param plans sorted by name and, for the formats that group by owner, first by that
 * @param filePrefix leads from the repository's root to the project
 */
public record DriftReport(
    String target, Iterable<ObjectPlan> plans, PlanCounts counts, Gate gate, String filePrefix) {
  /** A finding with the object that it is about. */
  record Item(ObjectPlan plan, Finding finding) {}

  /** Reads one object at a time. */
  Stream<Item> items() {
    return StreamSupport.stream(plans.spliterator(), false)
        .flatMap(plan -> plan.findings().stream().map(finding -> new Item(plan, finding)));
  }

  public static String ownerOf(ObjectPlan plan) {
    return requireNonNullElse(plan.owner(), "no owner");
  }

  boolean fails(Finding finding) {
    return gate.judge(finding) != RunOutcome.PASSED;
  }

  /** What no contract describes is put down to the project's own file. */
  Location locate(Finding finding) {
    return Sarif.fromRoot(
        filePrefix, requireNonNullElse(finding.source(), new Location(Project.FILE_NAME, 1)));
  }

  static String subjectOf(ObjectPlan plan, Finding finding) {
    return ChangeText.subject(plan.id().label(), finding.column(), finding.field());
  }
}
