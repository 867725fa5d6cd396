package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.cli.io.Palette;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.live.Check;
import dev.kiri.planner.observed.Redaction;
import java.util.List;

/** What doctor found on one target. */
public record DoctorReport(String target, List<Check> checks) {
  /** A detail can quote the server. */
  public DoctorReport {
    checks = checks.stream()
        .map(check ->
            new Check(check.name(), check.status(), Redaction.text(check.detail()), check.grants()))
        .toList();
  }

  public String toText(Palette palette) {
    StringBuilder text = new StringBuilder(palette.bold(Printable.line(target)) + "\n");
    for (Check check : checks) {
      String status = switch (check.status()) {
        case OK -> palette.green("ok     ");
        case NOTE -> "note   ";
        case LACKING -> palette.yellow("lacking");
        case BAD_CONFIG, NO_ACCESS -> palette.red("failed ");
      };
      text.append(
          "  %s  %-12s  %s\n".formatted(status, check.name(), Printable.line(check.detail())));
    }
    String grants = checks.stream()
        .flatMap(check -> check.grants().stream())
        .distinct()
        .map(grant -> "    " + Printable.line(grant) + "\n")
        .collect(joining());
    return text + (grants.isEmpty() ? "" : "\n  Have an administrator run:\n" + grants);
  }
}
