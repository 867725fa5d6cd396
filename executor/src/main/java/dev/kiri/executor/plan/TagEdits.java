package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.TagEdit;
import dev.kiri.planner.live.LiveState;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Adds to a verify's findings who last changed each tag. Thread-safe. */
final class TagEdits {
  /** The most objects whose removed tags are looked up. */
  private static final int MOST_ASKED = 200;

  /** Of the objects that have been read, and are yet to be planned. */
  private final Map<ObjectId, Map<Key, TagEdit>> read = new ConcurrentHashMap<>();

  /** Nobody is likely to have removed a tag from an object that has had no push. */
  private final Set<ObjectId> pushed = ConcurrentHashMap.newKeySet();

  private final NavigableMap<ObjectId, Set<Key>> missing = new TreeMap<>();

  void note(LiveObject object) {
    LiveState live = object.state();
    if (!object.tagEdits().isEmpty()) {
      read.put(live.id(), object.tagEdits());
    }
    if (live.mark() != null || live.values().keySet().stream().anyMatch(Key::isLedger)) {
      pushed.add(live.id());
    }
  }

  ObjectPlan addTo(ObjectPlan plan) {
    if (pushed.remove(plan.id())) {
      noteMissing(plan);
    }
    Map<Key, TagEdit> edits = read.remove(plan.id());
    return edits == null ? plan : with(edits, plan);
  }

  /** Call it once every object is planned. It asks nothing if no tag is missing. */
  void addRemovals(Spool<ObjectId, ObjectPlan> plans, Target target, Instant now) {
    if (!missing.isEmpty()) {
      target
          .removalsOf(missing, now)
          .forEach((id, edits) ->
              plans.get(id).ifPresent(plan -> plans.put(id, with(edits, plan))));
    }
  }

  private void noteMissing(ObjectPlan plan) {
    Set<Key> tags = plan.findings().stream()
        .filter(finding -> finding.kind() == Finding.Kind.MISSING)
        .flatMap(finding -> finding.annotation().stream())
        .filter(Key::isTag)
        .collect(Collectors.toSet());
    if (!tags.isEmpty()) {
      synchronized (missing) {
        missing.put(plan.id(), tags);
        if (missing.size() > MOST_ASKED) {
          missing.pollLastEntry();
        }
      }
    }
  }

  private static ObjectPlan with(Map<Key, TagEdit> edits, ObjectPlan plan) {
    return plan.map(
        change -> change.withLastEdit(edits.getOrDefault(change.key(), change.lastEdit())),
        finding ->
            finding.annotation().map(edits::get).map(finding::withLastEdit).orElse(finding));
  }
}
