package dev.kiri.planner.observed;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Key;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table as one read showed it.
 *
 * @param tags null if they were not all read
 */
public record Sighting(Observed.Table table, Observed.@Nullable Tags tags) {
  /** A table whose annotations were all read. */
  public static Sighting whole(Observed.Table table, Map<Key, String> values) {
    return new Sighting(table, tagsAmong(table.place(), values));
  }

  /** The tags among some annotations, in a fixed order. */
  public static Observed.Tags tagsAmong(ObjectId place, Map<Key, String> values) {
    return new Observed.Tags(
        place,
        values.entrySet().stream()
            .filter(entry -> entry.getKey().isTag())
            .sorted(Map.Entry.comparingByKey())
            .map(entry -> new Observed.Assignment(
                entry.getKey().column(),
                Redaction.text(entry.getKey().name()),
                Redaction.value(entry.getKey(), entry.getValue())))
            .toList());
  }
}
