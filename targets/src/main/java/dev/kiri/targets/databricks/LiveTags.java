package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.planner.Key;
import dev.kiri.planner.TagEdit;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tags of a table and its columns. The sets name columns, and the table itself by
 * {@link #TABLE}.
 *
 * @param asked the objects that the tags API was asked about
 * @param whole false if only the table's own tags were read
 * @param unread the columns whose tags are not known
 * @param edits who last set the tags, which only the tags API tells
 */
record LiveTags(
    Map<Key, String> values,
    Set<String> asked,
    Set<String> unread,
    boolean whole,
    Map<Key, TagEdit> edits) {
  static final String TABLE = "";
  static final String DOTTED_COLUMN =
      "the tags API cannot name a column that holds a dot; set 'warehouse_id' on the target";
  static final LiveTags NOT_READ = of(Map.of(), false);

  static LiveTags of(Map<Key, String> values, boolean whole) {
    return new LiveTags(values, Set.of(), Set.of(), whole, Map.of());
  }

  /** Why some tags are not known; null if all are. */
  @Nullable
  String gap() {
    return !whole ? "they were not asked for" : unread.isEmpty() ? null : DOTTED_COLUMN;
  }

  static String objectOf(Key key) {
    return requireNonNullElse(key.column(), TABLE);
  }
}
