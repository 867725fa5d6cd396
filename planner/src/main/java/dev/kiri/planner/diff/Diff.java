package dev.kiri.planner.diff;

import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The one comparison behind both push and verify. */
final class Diff {
  private Diff() {}

  /**
   * The changes, in key order, that make the live values hold the desired ones and nothing else
   * that is kiri's.
   */
  static List<Change> between(
      Map<Key, String> desired, Map<Key, String> live, Predicate<Key> owned) {
    List<Change> changes = new ArrayList<>();
    desired.forEach((key, wanted) -> {
      String found = live.get(key);
      // A contract cannot end a comment in whitespace.
      boolean agrees =
          key.same(wanted, key.isComment() && found != null ? found.stripTrailing() : found);
      if (!agrees) {
        changes.add(Change.of(key, found, wanted));
      }
    });
    live.forEach((key, found) -> {
      if (!desired.containsKey(key) && owned.test(key)) {
        changes.add(Change.of(key, found, null));
      }
    });
    changes.sort(Comparator.comparing(Change::key));
    return changes;
  }
}
