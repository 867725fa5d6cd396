package dev.kiri.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kiri.cli.io.Console;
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
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What one pull did. */
public record PullReport(
    String target,
    int added,
    int changed,
    int forgotten,
    Map<String, Counts> sources,
    List<PullResult.ColumnChange> schemaDrift,
    List<Gap> notRead) {
  private static final int MOST_LISTED = 50;

  record Counts(long read, long added, long changed, long forgotten) {}

  /** The id is empty for the whole target. */
  record Gap(ObservationKind source, String id, String reason) {
    static Gap of(CoverageGap gap) {
      return new Gap(gap.source(), gap.place().toString(), gap.reason());
    }
  }

  public static PullReport of(String target, PullResult pull) {
    Map<String, Counts> byKind = new LinkedHashMap<>();
    for (ObservationKind kind : new TreeSet<>(pull.sources())) {
      Counts counts = new Counts(
          count(pull.read(), kind),
          count(pull.added(), kind),
          count(pull.changed(), kind),
          count(pull.forgotten(), kind));
      // A kind that gave nothing and has gaps gets no count, which would read as "there are none".
      if (counts.read() + counts.forgotten() > 0
          || pull.unread().stream().noneMatch(gap -> gap.source() == kind)) {
        byKind.put(kind.label(), counts);
      }
    }
    return new PullReport(
        target,
        pull.added().size(),
        pull.changed().size(),
        pull.forgotten().size(),
        byKind,
        pull.schemaDrift(),
        pull.unread().stream().map(Gap::of).toList());
  }

  public void print(String host, Console console) throws IOException {
    TextTable table = new TextTable("", "READ", "ADDED", "CHANGED", "FORGOTTEN");
    sources.forEach((kind, items) -> table.add(
        kind, "" + items.read(), "" + items.added(), "" + items.changed(), "" + items.forgotten()));
    table.writeTo(console.err());
    list("Schema drift since the last read:", schemaDrift, PullReport::describe, console);
    Map<String, List<Gap>> byReason = notRead.stream()
        .collect(Collectors.groupingBy(Gap::reason, LinkedHashMap::new, Collectors.toList()));
    list("Not read:", byReason.values(), PullReport::describe, console);
    console.say("Pulled '%s' (%s): %s added, %s changed, %s forgotten."
        .formatted(target, host, added, changed, forgotten));
  }

  private static String describe(PullResult.ColumnChange change) {
    String column = Urns.ofColumn(change.table(), change.column());
    if (change.before() == null) {
      return "%s added (%s)".formatted(column, change.after());
    }
    return change.after() == null
        ? column + " dropped"
        : "%s retyped from %s to %s".formatted(column, change.before(), change.after());
  }

  /** They share a reason. */
  private static String describe(List<Gap> gaps) {
    List<String> places = gaps.stream().map(Gap::id).distinct().toList();
    String others = places.size() == 1 ? "" : " and %s more".formatted(places.size() - 1);
    return gaps.stream().map(gap -> gap.source().label()).distinct().collect(joining(", "))
        + (places.get(0).isEmpty() ? "" : " of " + places.get(0) + others) + ": "
        + gaps.get(0).reason();
  }

  private static <T> void list(
      String heading, Collection<T> items, Function<T, String> line, Console console) {
    if (!items.isEmpty()) {
      console.say(heading);
    }
    items.stream().limit(MOST_LISTED).forEach(item -> console.say("  " + line.apply(item)));
    if (items.size() > MOST_LISTED) {
      console.say(
          "  ... and %s more; --format json lists them all".formatted(items.size() - MOST_LISTED));
    }
  }

  private static long count(Collection<ObservationId> items, ObservationKind kind) {
    return items.stream().filter(item -> item.source() == kind).count();
  }
}
