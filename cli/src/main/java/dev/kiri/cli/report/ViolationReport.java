package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.io.Palette;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.check.BlindSpot;
import dev.kiri.graph.check.Rule;
import dev.kiri.graph.check.Violation;
import dev.kiri.graph.lineage.LineageJson;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What the graph's checks found.
 *
 * @param blindSpots why some checks saw only part of the estate, or none
 */
public record ViolationReport(
    String target,
    boolean declaredOnly,
    Map<Rule, List<Violation>> byRule,
    Map<Rule, BlindSpot> blindSpots) {
  /** Whether a check needs something that the target has and no pull has read. */
  public boolean missesSources() {
    return blindSpots.values().stream().anyMatch(BlindSpot::unread);
  }

  public long count() {
    return byRule.values().stream().mapToLong(List::size).sum();
  }

  public void writeText(Palette palette, Writer out) throws IOException {
    for (Violation violation : violations()) {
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

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("target", target).put("declared_only", declaredOnly);
    ObjectNode summary = json.putObject("summary");
    byRule.forEach((rule, found) -> summary.put(
        rule.label(),
        found.isEmpty() && blindSpots.containsKey(rule) ? null : Integer.valueOf(found.size())));
    ObjectNode incomplete = json.putObject("incomplete");
    blindSpots.forEach((rule, spot) -> incomplete.put(rule.label(), spot.reason()));
    ArrayNode findings = json.putArray("findings");
    for (Violation violation : violations()) {
      ObjectNode finding = findings
          .addObject()
          .put("check", violation.rule().label())
          .put("subject", violation.subject().toString())
          .put("message", violation.message())
          .put("source", Objects.toString(violation.source(), null));
      violation.owners().forEach(finding.putArray("owners")::add);
      violation.path().stream().map(LineageJson::edge).forEach(finding.putArray("path")::add);
    }
    return json;
  }

  public void summarise(Console console) {
    blindSpots.forEach((rule, spot) ->
        console.say("Not fully checked: %s (%s)".formatted(rule.label(), spot.reason())));
    String counts = byRule.entrySet().stream()
        .filter(rule -> !rule.getValue().isEmpty())
        .map(rule -> rule.getValue().size() + " " + rule.getKey().label())
        .collect(joining(", "));
    console.say("Checked %s of '%s': %s."
        .formatted(
            declaredOnly ? "the contracts" : missesSources() ? "part of the graph" : "the graph",
            target,
            counts.isEmpty() ? "no findings" : counts));
    if (missesSources()) {
      console.say("To check the contracts alone, add --declared-only.");
    }
  }

  private List<Violation> violations() {
    return byRule.values().stream().flatMap(List::stream).toList();
  }
}
