package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.cli.io.Console;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.executor.pull.PullResult;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one pull did, for people and programs. */
public record PullReport(String target, String host, PullResult pull) {
  private static final int MOST_LISTED = 50;

  private static String describe(PullResult.ColumnChange change) {
    if (change.before() == null) {
      return "added (" + change.after() + ")";
    }
    return change.after() == null
        ? "dropped"
        : "retyped from %s to %s".formatted(change.before(), change.after());
  }

  public void print(Console console) throws IOException {
    TextTable counts = new TextTable();
    counts.add("", "READ", "ADDED", "CHANGED", "FORGOTTEN");
    sourcesRead()
        .forEach(source -> counts.add(
            source.label(),
            "" + count(pull.read(), source),
            "" + count(pull.added(), source),
            "" + count(pull.changed(), source),
            "" + count(pull.forgotten(), source)));
    counts.writeTo(console.err());
    list(
        "Schema drift since the last read:",
        pull.schemaDrift().stream()
            .map(change -> Urns.ofColumn(change.table(), change.column()) + " " + describe(change))
            .toList(),
        console);
    Map<String, List<CoverageGap>> byReason = pull.unread().stream()
        .collect(
            Collectors.groupingBy(CoverageGap::reason, LinkedHashMap::new, Collectors.toList()));
    list(
        "Not read:",
        byReason.entrySet().stream()
            .map(gaps -> describe(gaps.getValue()) + ": " + gaps.getKey())
            .toList(),
        console);
    console.say("Pulled '%s' (%s): %s added, %s changed, %s forgotten."
        .formatted(
            target,
            host,
            pull.added().size(),
            pull.changed().size(),
            pull.forgotten().size()));
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object()
        .put("target", target)
        .put("added", pull.added().size())
        .put("changed", pull.changed().size())
        .put("forgotten", pull.forgotten().size());
    ObjectNode bySource = json.putObject("sources");
    sourcesRead()
        .forEach(source -> bySource
            .putObject(source.label())
            .put("read", count(pull.read(), source))
            .put("added", count(pull.added(), source))
            .put("changed", count(pull.changed(), source))
            .put("forgotten", count(pull.forgotten(), source)));
    json.putPOJO("schema_drift", pull.schemaDrift());
    pull.unread().stream().map(PullRecords::toJson).forEach(json.putArray("not_read")::add);
    return json;
  }

  /**
   * A source that gave nothing and has gaps gets no count, which would read as "there are none".
   */
  private Stream<ObservationKind> sourcesRead() {
    return pull.sources().stream()
        .sorted()
        .filter(source -> count(pull.read(), source) + count(pull.forgotten(), source) > 0
            || pull.unread().stream().noneMatch(gap -> gap.source() == source));
  }

  private static String describe(List<CoverageGap> gaps) {
    List<ObjectId> places = gaps.stream().map(CoverageGap::place).distinct().toList();
    String where = places.get(0).equals(ObjectId.ROOT)
        ? ""
        : " of " + places.get(0)
            + (places.size() == 1 ? "" : " and %s more".formatted(places.size() - 1));
    return gaps.stream().map(gap -> gap.source().label()).distinct().collect(joining(", ")) + where;
  }

  private static void list(String heading, List<String> lines, Console console) {
    if (!lines.isEmpty()) {
      console.say(heading);
    }
    lines.stream().limit(MOST_LISTED).forEach(line -> console.say("  " + line));
    if (lines.size() > MOST_LISTED) {
      console.say(
          "  ... and %s more; --format json lists them all".formatted(lines.size() - MOST_LISTED));
    }
  }

  private static long count(Collection<ObservationId> items, ObservationKind source) {
    return items.stream().filter(item -> item.source() == source).count();
  }
}
