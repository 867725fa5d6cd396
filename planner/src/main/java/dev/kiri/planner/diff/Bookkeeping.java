package dev.kiri.planner.diff;

import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the tags in which kiri only keeps books from those that protect data. A class or a PII mark
 * is bookkeeping only on an object that was never pushed, and whose own tags already say the same.
 */
record Bookkeeping(Governance governance, LiveState live) {

  List<Key> among(List<Change> differences) {
    return differences.stream().filter(this::covers).map(Change::key).toList();
  }

  private boolean covers(Change change) {
    Key key = change.key();
    Optional<BuiltInTag> protection = Risks.protectionOf(key, governance);
    if (protection.isEmpty()) {
      return key.isReservedTag() || (key.isTag() && governance.tagKeys().containsValue(key.name()));
    }
    String wanted = change.after();
    if (live.mark() != null || change.before() != null || wanted == null) {
      return false;
    }
    return switch (protection.get()) {
      case IS_PII -> piiReadings(key.column()).findAny().isPresent();
      case PII_CATEGORY ->
        piiReadings(key.column())
            .flatMap(reading -> Stream.ofNullable(reading.category()))
            .collect(Collectors.toSet())
            .containsAll(CommaList.split(wanted));
      // A table takes the highest class of its columns, and a column inherits its table's.
      default ->
        tags()
            .filter(tag -> wanted.equalsIgnoreCase(tag.getValue()))
            .map(Map.Entry::getKey)
            .anyMatch(other -> Risks.protectionOf(other, governance).isPresent()
                && (key.column() == null
                    || other.column() == null
                    || key.column().equals(other.column())));
    };
  }

  /** Of a column or, given null, of the table and all its columns. A detection is only a guess. */
  private Stream<PiiMarks.Reading> piiReadings(@Nullable String column) {
    PiiMarks marks = new PiiMarks(governance);
    return tags()
        .filter(tag -> column == null || column.equals(tag.getKey().column()))
        .filter(tag -> !PiiMarks.isDetection(tag.getKey().name()))
        .flatMap(tag -> marks.read(tag.getKey().name(), tag.getValue()).stream())
        .filter(PiiMarks.Reading::isPii);
  }

  private Stream<Map.Entry<Key, String>> tags() {
    return live.values().entrySet().stream().filter(value -> value.getKey().isTag());
  }
}
