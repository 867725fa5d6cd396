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
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Deleting the object that stands for a source also deletes its edges. So it goes only after each
 * of those has been removed in its own table's plan, where a reviewer and undo find it.
 * Thread-safe.
 */
final class PrunedSources implements Consumer<ObjectPlan> {
  private final Consumer<ObjectPlan> next;
  private final Queue<ObjectPlan> sources = new ConcurrentLinkedQueue<>();

  /** The upstreams that each planned table loses. */
  private final Map<ObjectId, Set<String>> removed = new ConcurrentHashMap<>();

  PrunedSources(Consumer<ObjectPlan> next) {
    this.next = next;
  }

  @Override
  public void accept(ObjectPlan plan) {
    removed.put(
        plan.id().subject(),
        plan.changes().stream()
            .filter(change ->
                change.removes() && change.key().isLineage() && change.key().column() == null)
            .map(change -> change.key().name())
            .collect(Collectors.toUnmodifiableSet()));
    if (plan.preconditions().follows().isEmpty()) {
      next.accept(plan);
    } else {
      sources.add(plan);
    }
  }

  /** The tables that have no plan yet and would lose edges, with the sources of those. */
  Map<ObjectId, Set<String>> unplanned() {
    Map<ObjectId, Set<String>> urns = new HashMap<>();
    sources.forEach(source -> source.preconditions().follows().stream()
        .filter(table -> !removed.containsKey(table))
        .forEach(
            table -> urns.computeIfAbsent(table, unused -> new HashSet<>()).add(urnOf(source))));
    return urns;
  }

  void finish() {
    sources.forEach(source -> next.accept(source.preconditions().follows().stream()
        .filter(table -> !removed.getOrDefault(table, Set.of()).contains(urnOf(source)))
        .findFirst()
        .map(table -> source
            .following(List.of())
            .heldBack(
                "its edge into %s would go with it, and this run leaves that edge".formatted(table),
                false))
        .orElse(source)));
  }

  private static String urnOf(ObjectPlan source) {
    return source.changes().get(0).key().name();
  }
}
