package dev.kiri.cli.report;

import dev.kiri.cli.io.Palette;
import dev.kiri.targets.probe.ProbeResult;
import dev.kiri.targets.probe.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** What a probe found, for a bug report. Of the target it gives the type alone. */
public record ProbeReport(String version, String type, boolean complete, List<Line> checks) {
  record Line(String name, Verdict.Outcome status, String detail) {}

  public static ProbeReport of(String version, String type, ProbeResult result) {
    List<Line> checks = result.lines().stream()
        .map(line ->
            new Line(line.name(), line.verdict().outcome(), line.verdict().detail()))
        .toList();
    return new ProbeReport(version, type, result.complete(), checks);
  }

  public void writeText(Palette palette, Writer out) throws IOException {
    out.write(palette.bold("kiri %s, probing a target of type %s".formatted(version, type)) + "\n");
    int width = checks.stream().mapToInt(line -> line.name().length()).max().orElse(0);
    for (Line line : checks) {
      String status = switch (line.status()) {
        case OK -> palette.green("ok     ");
        case NOTE -> "note   ";
        case SKIPPED -> "skipped";
        case FAILED -> palette.red("failed ");
      };
      String padding = " ".repeat(width - line.name().length());
      out.write("  %s  %s%s  %s\n".formatted(status, line.name(), padding, line.detail()));
    }
  }
}
