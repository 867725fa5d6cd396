package dev.kiri.planner.diff;

import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The one comparison behind both push and verify. */
final class Diff {
  private Diff() {}

  /**
   * The changes, in key order, that make an object hold the desired values and nothing else that is
   * kiri's.
   */
  static List<Change> between(Map<Key, String> desired, LiveState live, Predicate<Key> owned) {
    List<Change> changes = new ArrayList<>();
    desired.forEach((key, wanted) -> {
      // A contract cannot end a comment in whitespace.
      boolean agrees = key.isComment()
          ? key.same(wanted, live.values().getOrDefault(key, "").stripTrailing())
          : live.holds(key, wanted);
      if (!agrees) {
        changes.add(live.changeTo(key, wanted));
      }
    });
    live.values().keySet().stream()
        .filter(key -> !desired.containsKey(key) && owned.test(key))
        .forEach(key -> changes.add(live.changeTo(key, null)));
    changes.sort(Comparator.comparing(Change::key));
    return changes;
  }
}
