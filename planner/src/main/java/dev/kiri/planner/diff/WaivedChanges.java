package dev.kiri.planner.diff;

import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Takes the waived differences out of a comparison, and makes findings of them. Whatever is still
 * written goes under the mark, and the mark stays while anything of kiri's does.
 */
final class WaivedChanges {
  private final Comparison comparison;
  private final CallRenderer table;
  private final Dialect dialect;

  /** The reasons, by the value that is left as it is. */
  private final Map<Key, String> waived = new TreeMap<>();

  private WaivedChanges(Comparison comparison, CallRenderer table, Dialect dialect) {
    this.comparison = comparison;
    this.table = table;
    this.dialect = dialect;
  }

  static Comparison takenFrom(Comparison comparison, CallRenderer table, Dialect dialect) {
    return comparison.waivers().isEmpty()
        ? comparison
        : new WaivedChanges(comparison, table, dialect).take();
  }

  private Comparison take() {
    List<Change> differences = comparison.differences();
    differences.stream().filter(change -> !change.key().equals(Key.MARK)).forEach(this::consider);
    if (dialect.keepsEdgesWhole()) {
      differences.stream().filter(change -> change.key().isLineage()).forEach(this::followEdge);
    }
    differences.stream().filter(change -> change.key().equals(Key.MARK)).forEach(this::followRest);

    List<Change> left = new ArrayList<>();
    List<Change> leftComments = new ArrayList<>(comparison.leftComments());
    List<Finding> findings = new ArrayList<>(comparison.findings());
    for (Change change : differences) {
      String reason = waived.get(change.key());
      if (reason == null) {
        left.add(change);
        continue;
      }
      findings.add(Finding.of(change).waivedFor(reason));
      // Once the table is marked and the waiver gone, a push would replace it without asking.
      if (change.key().isComment()) {
        leftComments.add(change);
      }
    }
    Map<Key, String> displaceable = new HashMap<>(comparison.inherited());
    displaceable.keySet().removeAll(waived.keySet());
    return new Comparison(
        comparison.sourceUrn(),
        comparison.owner(),
        left,
        comparison.disowned(),
        comparison.inScope(),
        findings,
        displaceable,
        leftComments,
        comparison.intent(),
        comparison.remainder(),
        comparison.waivers());
  }

  /** What cannot be written is a finding of its own, which may be that the value was not read. */
  private void consider(Change change) {
    if (isWritable(change)) {
      comparison
          .waivers()
          .reasonFor(Finding.of(change))
          .ifPresent(reason -> waived.put(change.key(), reason));
    }
  }

  private boolean isWritable(Change change) {
    return WritableChanges.noPlaceFor(change.key(), table.state(), dialect).isEmpty()
        && table.obstacleTo(change).isEmpty();
  }

  /** Writing a column's mapping writes its edge, and removing the edge removes every mapping. */
  private void followEdge(Change change) {
    Key key = change.key();
    waived.entrySet().stream()
        .filter(other -> other.getKey().isLineage() && other.getKey().name().equals(key.name()))
        .filter(other -> other.getKey().column() == null
            ? !change.removes()
            : key.column() == null && change.removes())
        .map(Map.Entry::getValue)
        .findFirst()
        .ifPresent(reason -> waived.putIfAbsent(key, reason));
  }

  private void followRest(Change mark) {
    List<Change> others =
        comparison.differences().stream().filter(change -> !change.equals(mark)).toList();
    if (mark.releases()) {
      waived.values().stream().findFirst().ifPresent(reason -> waived.put(Key.MARK, reason));
    } else if (mark.before() == null
        && comparison.remainder().deferred().isEmpty()
        && others.stream()
            .allMatch(change -> waived.containsKey(change.key()) || !isWritable(change))) {
      consider(mark);
    }
  }
}
