package dev.kiri.planner.access;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tags on one object or column itself.
 *
 * @param unread why they are not known; null if they are
 */
record TagSet(Map<String, String> tags, @Nullable String unread) {
  Certainty has(String key) {
    return unread == null ? Certainty.of(tags.containsKey(key)) : Certainty.unknown(unread);
  }
}
