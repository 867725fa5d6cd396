package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.cli.io.Console;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pull did.
 *
 * @param read all that it read and kept
 * @param schemaDrift how the columns of known tables have changed since they were last read
 */
public record PullReport(
    String target,
    String host,
    Set<ObservationKind> sources,
    Set<ObservationId> read,
    List<ObservationId> added,
    List<ObservationId> changed,
    List<ObservationId> forgotten,
    List<ColumnChange> schemaDrift,
    List<CoverageGap> unread) {
  private static final int MOST_LISTED = 50;

  /** A column that was added (no type before), dropped (none after) or retyped. */
  public record ColumnChange(
      String table,
      String column,
      @Nullable String before,
      @Nullable String after) {
    public static Stream<ColumnChange> between(Observed.Table earlier, Observed.Table now) {
      Map<String, String> before = typesOf(earlier);
      Map<String, String> after = typesOf(now);
      return Stream.concat(before.keySet().stream(), after.keySet().stream())
          .distinct()
          .sorted()
          .filter(column -> !Objects.equals(before.get(column), after.get(column)))
          .map(column -> new ColumnChange(now.id(), column, before.get(column), after.get(column)));
    }

    private static Map<String, String> typesOf(Observed.Table table) {
      return table.columns().stream()
          .collect(Collectors.toMap(
              Structure.Member::name, Structure.Member::type, (first, second) -> first));
    }

    String describe() {
      if (before == null) {
        return "added (" + after + ")";
      }
      return after == null ? "dropped" : "retyped from %s to %s".formatted(before, after);
    }
  }

  /** Whether some objects themselves, and not just facts about them, were forbidden. */
  public boolean missesTables() {
    return unread.stream()
        .anyMatch(gap -> gap.source().holdsObjects() && gap.source() != ObservationKind.MODELS);
  }

  public void print(Console console) throws IOException {
    TextTable counts = new TextTable();
    counts.add("", "READ", "ADDED", "CHANGED", "FORGOTTEN");
    sourcesRead()
        .forEach(source -> counts.add(
            source.label(),
            "" + count(read, source),
            "" + count(added, source),
            "" + count(changed, source),
            "" + count(forgotten, source)));
    counts.writeTo(console.err());
    list(
        "Schema drift since the last read:",
        schemaDrift.stream()
            .map(change -> Urns.ofColumn(change.table(), change.column()) + " " + change.describe())
            .toList(),
        console);
    Map<String, List<CoverageGap>> byReason = unread.stream()
        .collect(
            Collectors.groupingBy(CoverageGap::reason, LinkedHashMap::new, Collectors.toList()));
    list(
        "Not read:",
        byReason.entrySet().stream()
            .map(gaps -> describe(gaps.getValue()) + ": " + gaps.getKey())
            .toList(),
        console);
    console.say("Pulled '%s' (%s): %s added, %s changed, %s forgotten."
        .formatted(target, host, added.size(), changed.size(), forgotten.size()));
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object()
        .put("target", target)
        .put("added", added.size())
        .put("changed", changed.size())
        .put("forgotten", forgotten.size());
    ObjectNode bySource = json.putObject("sources");
    sourcesRead()
        .forEach(source -> bySource
            .putObject(source.label())
            .put("read", count(read, source))
            .put("added", count(added, source))
            .put("changed", count(changed, source))
            .put("forgotten", count(forgotten, source)));
    json.putPOJO("schema_drift", schemaDrift);
    unread.stream().map(PullRecords::toJson).forEach(json.putArray("not_read")::add);
    return json;
  }

  /**
   * A source that gave nothing and has gaps gets no count, which would read as "there are none".
   */
  private Stream<ObservationKind> sourcesRead() {
    return sources.stream()
        .sorted()
        .filter(source -> count(read, source) + count(forgotten, source) > 0
            || unread.stream().noneMatch(gap -> gap.source() == source));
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
