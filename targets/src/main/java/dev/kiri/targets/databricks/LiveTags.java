package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.planner.Key;
import java.util.Map;
import java.util.Set;

/**
 * The tags of a table and its columns. The sets name columns, and the table itself by
 * {@link #TABLE}.
 *
 * @param asked the objects that the tags API was asked about
 * @param whole false if only the table's own tags were read
 * @param unread the columns whose tags are not known
 */
record LiveTags(Map<Key, String> values, Set<String> asked, Set<String> unread, boolean whole) {
  static final String TABLE = "";

  static LiveTags of(Map<Key, String> values, boolean whole) {
    return new LiveTags(values, Set.of(), Set.of(), whole);
  }

  static String objectOf(Key key) {
    return requireNonNullElse(key.column(), TABLE);
  }
}
