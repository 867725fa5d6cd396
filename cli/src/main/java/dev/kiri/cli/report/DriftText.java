package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.cli.io.Palette;
import dev.kiri.contracts.text.Printable;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Findings by table, one a line. */
public final class DriftText {
  private DriftText() {}

  public static void write(DriftReport drift, Palette palette, Writer out) throws IOException {
    for (ObjectPlan plan : drift.plans()) {
      List<Finding> findings = drift.gate().findingsOf(plan);
      if (findings.isEmpty()) {
        continue;
      }
      out.write(palette.bold(Printable.line(plan.id().label()))
          + (plan.owner() == null ? "" : Printable.line(" (owner: " + plan.owner() + ")")) + "\n");
      for (List<Finding> group :
          ChangeText.grouped(findings, finding -> finding.kind() == Finding.Kind.UNSUPPORTED)) {
        Finding finding = group.get(0);
        String kind = "%-11s".formatted(finding.kind().label());
        String what = Stream.of(finding.column(), finding.field())
            .filter(Objects::nonNull)
            .collect(joining(" "));
        out.write("  " + (finding.isDrift() ? palette.red(kind) : palette.yellow(kind)) + " "
            + Printable.line((group.size() > 1
                    ? Printable.count(group.size(), "annotation") + ": " + finding.reason()
                    : (what.isEmpty() ? "" : what + ": ") + ChangeText.detail(finding))
                + ChangeText.origin(finding.source())
                + ChangeText.waiver(finding.waiver()))
            + "\n");
      }
    }
  }
}
