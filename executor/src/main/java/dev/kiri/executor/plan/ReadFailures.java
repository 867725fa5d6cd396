package dev.kiri.executor.plan;

import dev.kiri.contracts.naming.TableName;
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
  static final String ALL = "*";

  private record Cause(String catalog, String reason) {}

  private final Set<String> describedCatalogs;
  private final Map<String, String> failedCatalogs = new ConcurrentHashMap<>();
  private final Map<Cause, Set<TableName>> forbidden = new ConcurrentHashMap<>();

  ReadFailures(Set<String> describedCatalogs) {
    this.describedCatalogs = describedCatalogs;
  }

  /** Reads a table or, where the name ends in {@link #ALL}, a listing. */
  void attempt(TableName name, Runnable read) {
    try {
      read.run();
    } catch (TargetException failure) {
      if (failure.reason() == TargetException.Reason.FORBIDDEN) {
        forbidden
            .computeIfAbsent(
                new Cause(name.catalog(), failure.line()), unused -> ConcurrentHashMap.newKeySet())
            .add(name);
      } else if (failure.reason() == TargetException.Reason.NO_ACCESS
          || name.catalog().equals(ALL)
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
  private static TableName holderOf(Set<TableName> names) {
    TableName any = names.iterator().next();
    boolean oneSchema = names.stream().allMatch(name -> name.schema().equals(any.schema()));
    return names.size() == 1
        ? any
        : new TableName(any.catalog(), oneSchema ? any.schema() : ALL, ALL);
  }

  List<ObjectPlan> plans() {
    Map<TableName, String> reasons = new HashMap<>();
    BinaryOperator<String> first = BinaryOperator.minBy(Comparator.naturalOrder());
    failedCatalogs.forEach((catalog, reason) -> reasons.put(
        new TableName(catalog, ALL, ALL),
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
