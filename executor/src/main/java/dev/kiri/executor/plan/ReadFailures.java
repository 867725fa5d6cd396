package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.ObjectPlan;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;

/**
 * What a survey could not read apart from its described tables. A catalog that holds none of those
 * cannot stop the run, and is one finding however many reads it fails. Thread-safe.
 */
final class ReadFailures {

  private record Cause(String catalog, String reason) {}

  private final Set<String> describedCatalogs;
  private final Map<String, String> failedCatalogs = new ConcurrentHashMap<>();
  private final Map<Cause, Set<ObjectId>> forbidden = new ConcurrentHashMap<>();

  ReadFailures(Set<String> describedCatalogs) {
    this.describedCatalogs = describedCatalogs;
  }

  /** Reads an object or a listing. */
  void attempt(ObjectId name, Runnable read) {
    try {
      read.run();
    } catch (TargetException failure) {
      if (failure.reason() == TargetException.Reason.FORBIDDEN) {
        forbidden
            .computeIfAbsent(
                new Cause(name.catalog(), failure.line()), unused -> ConcurrentHashMap.newKeySet())
            .add(name);
      } else if (failure.reason() == TargetException.Reason.NO_ACCESS
          || name.equals(ObjectId.ROOT.as(ObjectKind.LISTING))
          || describedCatalogs.contains(name.catalog())) {
        throw failure;
      } else {
        failedCatalogs.merge(
            name.catalog(), failure.line(), BinaryOperator.minBy(Comparator.naturalOrder()));
      }
    }
  }

  boolean isEmpty() {
    return failedCatalogs.isEmpty() && forbidden.isEmpty();
  }

  /** One refusal that several tables share is their schema's, or their catalog's. */
  private static ObjectId holderOf(Set<ObjectId> names) {
    ObjectId any = names.iterator().next();
    boolean oneSchema = names.stream().allMatch(name -> name.schema().equals(any.schema()));
    return names.size() == 1
        ? any
        : new ObjectId(ObjectKind.LISTING, any.catalog(), oneSchema ? any.schema() : "", "");
  }

  List<ObjectPlan> plans() {
    Map<ObjectId, String> reasons = new HashMap<>();
    BinaryOperator<String> first = BinaryOperator.minBy(Comparator.naturalOrder());
    failedCatalogs.forEach((catalog, reason) -> reasons.put(
        ObjectId.ofCatalog(catalog).as(ObjectKind.LISTING),
        reason + "; if it holds nothing of this project's, add it to the target's 'exclude'"));
    forbidden.forEach((cause, names) -> {
      reasons.merge(
          holderOf(names),
          cause.reason() + "; grant access, or add it to the target's 'exclude'",
          first);
    });
    return reasons.entrySet().stream()
        .map(entry -> ObjectPlan.unreadable(entry.getKey(), entry.getValue()))
        .toList();
  }
}
