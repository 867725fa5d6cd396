package dev.kiri.executor.live;

import dev.kiri.planner.Key;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Some of a table's values, from a source that cannot lag.
 *
 * @param unread what no such source can show
 */
public record CurrentValues(Map<Key, String> values, Set<Key> unread) {
  /** From the table as it was just read, if it is still there. */
  public static CurrentValues of(Optional<LiveObject> table) {
    return new CurrentValues(
        table.orElseThrow(TargetException::dropped).state().values(), Set.of());
  }
}
