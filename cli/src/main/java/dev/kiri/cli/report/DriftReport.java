package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.planner.Finding;
import dev.kiri.planner.Gate;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.PlanCounts;
import dev.kiri.planner.RunOutcome;
import java.util.LinkedHashMap;
import java.util.Map;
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
        .flatMap(plan -> gate.findingsOf(plan).stream().map(finding -> new Item(plan, finding)));
  }

  public static String ownerOf(ObjectPlan plan) {
    return requireNonNullElse(plan.owner(), CiReport.NO_OWNER);
  }

  boolean fails(Finding finding) {
    return gate.judge(finding) != RunOutcome.PASSED;
  }

  public CiReport toReport() {
    Map<String, String> rules = new LinkedHashMap<>();
    Stream.of(Finding.Kind.values())
        .forEach(kind -> rules.put(kind.label(), "Catalog finding: " + kind.label()));
    return new CiReport(
        "kiri verify",
        target,
        "the catalog agrees with the contracts",
        rules,
        () -> items().map(item -> entry(item.plan(), item.finding())));
  }

  private CiReport.Entry entry(ObjectPlan plan, Finding finding) {
    String subject = subjectOf(plan, finding);
    return new CiReport.Entry(
        finding.kind().label(),
        plan.id().toString(),
        subject,
        subject,
        ChangeText.detail(finding),
        plan.owner(),
        Sarif.locate(filePrefix, finding.source()),
        gate.judge(finding),
        finding.waiver());
  }

  static String subjectOf(ObjectPlan plan, Finding finding) {
    return ChangeText.subject(plan.id().label(), finding.column(), finding.field());
  }
}
