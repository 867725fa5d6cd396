package dev.kiri.sandbox.sequences;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The steps of one sequence, and a count of what really happened in them. */
final class Journal {
  enum Event {
    PUSH_THAT_WROTE,
    PUSH_WITHOUT_CONSENT_THAT_WROTE,
    RISK_REFUSED,
    TABLE_RELEASED,
    RENAME_HELD,
    PLAN_APPLIED,
    PLAN_STALE,
    PULL_REQUEST_PLANNED,
    PULL_REQUEST_BEHIND_MAIN,
    DEFERRED_WRITE,
    MERGE,
    VALUE_MOVED,
    MARK_RACE,
    WRITE_REJECTED,
    KILL,
    KILL_BETWEEN_WRITES,
    KILL_INSIDE_AN_EDGE,
    RESUME,
    RESUME_FROM_FRESH_CHECKOUT,
    UNDO_THAT_WROTE,
    RUN_UNDER_LAG,
    CLEAN_VERIFY,
    VERIFY_WITH_DRIFT
  }

  final List<String> steps = new ArrayList<>();
  final Map<Event, Integer> counts = new EnumMap<>(Event.class);

  /** Gives the step's number. */
  synchronized int note(String step) {
    steps.add("%3d %s".formatted(steps.size() + 1, step));
    return steps.size();
  }

  synchronized void count(Event event, boolean happened) {
    counts.merge(event, happened ? 1 : 0, Integer::sum);
  }
}
