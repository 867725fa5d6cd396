package dev.kiri.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.text.Printable;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.scope.ContractChanges;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a reviewer should know besides a plan's changes. It still needs escaping. */
record PlanNote(
    Topic topic,
    String kind,
    String subject,
    String text,
    @Nullable Location source) {
  /** In the order shown. */
  enum Topic {
    BREAKING("Breaking changes"),
    BLOCKED("Blocked"),
    UNREADABLE("Unreadable"),
    PENDING("Pending"),
    LEAVING("Leaves governance"),
    KEPT("No longer declared"),
    DRIFT("Drift outside this change"),
    UNSUPPORTED("Unsupported on this target"),
    LEFT("Left as they are"),
    WAIVED("Waived");

    final String heading;

    Topic(String heading) {
      this.heading = heading;
    }

    static Topic of(Finding finding) {
      if (finding.isWaived()) {
        return WAIVED;
      }
      return switch (finding.kind()) {
        case UNREADABLE -> UNREADABLE;
        case UNSUPPORTED -> UNSUPPORTED;
        case PENDING -> PENDING;
        default -> finding.blocks() ? BLOCKED : LEFT;
      };
    }
  }

  static List<PlanNote> of(ContractChanges contracts) {
    List<PlanNote> notes = new ArrayList<>();
    for (ContractChanges.Breaking breaking : contracts.breaking()) {
      String table = breaking.id().label();
      for (String change : breaking.changes()) {
        notes.add(new PlanNote(Topic.BREAKING, "change", table, change, breaking.source()));
      }
      if (breaking.versionWarning() != null) {
        String warning = "warning: " + breaking.versionWarning();
        notes.add(new PlanNote(Topic.BREAKING, "version", table, warning, breaking.source()));
      }
      breaking.downstream().stream()
          .map(fed ->
              "feeds %s (owner: %s)".formatted(fed.urn(), requireNonNullElse(fed.owner(), "none")))
          .forEach(
              text -> notes.add(new PlanNote(Topic.BREAKING, "downstream", table, text, null)));
    }
    contracts
        .leaving()
        .forEach(leaving -> notes.add(
            new PlanNote(Topic.LEAVING, "ungoverned", leaving.subject(), leaving.reason(), null)));
    return notes;
  }

  /** Changes that one reason holds back share a note. */
  static List<PlanNote> of(ObjectPlan plan) {
    List<PlanNote> notes = new ArrayList<>();
    List<Finding> undone = plan.unresolved().stream()
        .filter(finding -> finding.kind() != Finding.Kind.FOREIGN || finding.isWaived())
        .toList();
    for (List<Finding> group : ChangeText.grouped(
        undone,
        finding ->
            finding.field() != null && !(finding.isWaived() && finding.kind().isDrift()))) {
      Finding first = group.get(0);
      String others =
          group.size() == 1 ? "" : " and " + Printable.count(group.size() - 1L, "more change");
      notes.add(new PlanNote(
          Topic.of(first),
          first.kind().label(),
          DriftReport.subjectOf(plan, first) + others,
          first.isWaived()
              ? ChangeText.detail(first) + ChangeText.waiver(first.waiver())
              : String.valueOf(first.reason()),
          first.source()));
    }
    for (Change kept : plan.remainder().kept()) {
      notes.add(new PlanNote(
          Topic.KEPT,
          "stays",
          ChangeText.subject(plan.id(), kept.key()),
          "%s stays in the catalog; to take it back, %s"
              .formatted(ChangeText.value(kept.before()), wayBackFrom(kept.key())),
          kept.source()));
    }
    plan.remainder()
        .drift()
        .forEach(finding -> notes.add(new PlanNote(
            finding.isWaived() ? Topic.WAIVED : Topic.DRIFT,
            finding.kind().label(),
            DriftReport.subjectOf(plan, finding),
            ChangeText.detail(finding) + ChangeText.waiver(finding.waiver()),
            finding.source())));
    return notes;
  }

  private static String wayBackFrom(Key key) {
    return switch (key.aspect()) {
      case COMMENTS -> "declare an empty description, or undo the push that wrote it";
      case OWNER -> "name the former owner as the principal, or undo the push that transferred it";
      case LINEAGE -> "push with --prune";
      case TAGS -> "push with --prune or, if kiri did not write the tag, remove it in the catalog";
    };
  }
}
