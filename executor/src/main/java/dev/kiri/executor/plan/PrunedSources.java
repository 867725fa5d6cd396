package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.ObjectPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/**
 * Deleting the object that stands for a source also deletes its edges. So it goes only after each
 * of those has been removed in its own table's plan, where a reviewer and undo find it.
 * Thread-safe.
 */
final class PrunedSources {
  private record Pruned(String urn, ObjectPlan plan, List<ObjectId> fed) {}

  private final Queue<Pruned> sources = new ConcurrentLinkedQueue<>();

  /** The upstreams that each planned table loses. */
  private final Map<ObjectId, Set<String>> removed = new ConcurrentHashMap<>();

  void note(ObjectPlan plan) {
    removed.put(
        plan.table(),
        plan.changes().stream()
            .filter(change ->
                change.removes() && change.key().isLineage() && change.key().column() == null)
            .map(change -> change.key().name())
            .collect(Collectors.toUnmodifiableSet()));
  }

  void add(String urn, ObjectPlan plan, List<ObjectId> fed) {
    sources.add(new Pruned(urn, plan, fed));
  }

  /** The tables that have no plan yet and would lose edges, with the sources of those. */
  Map<ObjectId, Set<String>> unplanned() {
    Map<ObjectId, Set<String>> urns = new HashMap<>();
    sources.forEach(source -> source.fed().stream()
        .filter(table -> !removed.containsKey(table))
        .forEach(
            table -> urns.computeIfAbsent(table, unused -> new HashSet<>()).add(source.urn())));
    return urns;
  }

  List<ObjectPlan> plans() {
    return sources.stream()
        .map(source -> source.fed().stream()
            .filter(table -> !removed.getOrDefault(table, Set.of()).contains(source.urn()))
            .findFirst()
            .map(table -> source
                .plan()
                .heldBack(
                    "its edge into %s would go with it, and this run leaves that edge"
                        .formatted(table),
                    false))
            .orElseGet(() -> source.plan().following(source.fed())))
        .toList();
  }
}
