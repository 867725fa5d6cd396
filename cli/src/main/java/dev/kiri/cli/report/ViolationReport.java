package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.io.Palette;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.Flow;
import dev.kiri.graph.check.CheckResult;
import dev.kiri.graph.check.Violation;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the graph's checks found, for people and programs. */
public record ViolationReport(String target, boolean declaredOnly, CheckResult result) {
  /** The summary has null for a check that found nothing but could not see everything. */
  private record Whole(
      String target,
      boolean declaredOnly,
      Map<String, @Nullable Integer> summary,
      Map<String, String> incomplete,
      Stream<Entry> findings) {}

  private record Entry(
      String check,
      Flow.End subject,
      String message,
      @Nullable Location source,
      List<String> owners,
      List<Flow> path) {}

  public void writeText(Palette palette, Writer out) throws IOException {
    for (Violation violation : result.violations()) {
      out.write(palette.red(violation.rule().label()) + " "
          + Printable.line(violation.subject() + " " + violation.message()
              + ChangeText.origin(violation.source()))
          + "\n");
      if (!violation.path().isEmpty()) {
        out.write("  "
            + Printable.line(violation.path().get(0).from()
                + violation.path().stream()
                    .map(flow -> " -(" + flow.evidence() + ")-> " + flow.to())
                    .collect(joining()))
            + "\n");
      }
    }
  }

  public Record toJson() {
    Map<String, @Nullable Integer> summary = new LinkedHashMap<>();
    Map<String, String> incomplete = new LinkedHashMap<>();
    result.blindSpots().forEach((rule, spot) -> incomplete.put(rule.label(), spot.reason()));
    result
        .byRule()
        .forEach((rule, found) -> summary.put(
            rule.label(),
            found.isEmpty() && incomplete.containsKey(rule.label())
                ? null
                : Integer.valueOf(found.size())));
    Stream<Entry> findings = result.violations().stream()
        .map(one -> new Entry(
            one.rule().label(),
            one.subject(),
            one.message(),
            one.source(),
            one.owners(),
            one.path()));
    return new Whole(target, declaredOnly, summary, incomplete, findings);
  }

  public void summarise(Console console) {
    result
        .blindSpots()
        .forEach((rule, spot) ->
            console.say("Not fully checked: %s (%s)".formatted(rule.label(), spot.reason())));
    String counts = result.byRule().entrySet().stream()
        .filter(rule -> !rule.getValue().isEmpty())
        .map(rule -> rule.getValue().size() + " " + rule.getKey().label())
        .collect(joining(", "));
    console.say("Checked %s of '%s': %s."
        .formatted(
            declaredOnly ? "the contracts" : result.needsPull() ? "part of the graph" : "the graph",
            target,
            counts.isEmpty() ? "no findings" : counts));
    if (result.needsPull()) {
      console.say("To check the contracts alone, add --declared-only.");
    }
  }
}
