package dev.kiri.executor.store;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.Names;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What of one table has been compared with its contract.
 *
 * @param table the aspects compared on the table and all of its columns
 * @param columns the aspects compared on single columns, by folded name
 */
public record VerifyScope(Set<Aspect> table, Map<String, Set<Aspect>> columns) {
  public static final VerifyScope NOTHING = new VerifyScope(Set.of(), Map.of());

  public VerifyScope {
    table = union(table, Set.of());
    Map<String, Set<Aspect>> beyondTable = new TreeMap<>();
    for (Map.Entry<String, Set<Aspect>> column : columns.entrySet()) {
      if (!table.containsAll(column.getValue())) {
        beyondTable.put(column.getKey(), union(column.getValue(), Set.of()));
      }
    }
    columns = Collections.unmodifiableMap(beyondTable);
  }

  /** No columns stands for the whole table. */
  public static VerifyScope of(Set<Aspect> aspects, Set<String> columns) {
    Map<String, Set<Aspect>> byColumn = new TreeMap<>();
    columns.forEach(column -> byColumn.put(Names.fold(column), aspects));
    return new VerifyScope(columns.isEmpty() ? aspects : Set.of(), byColumn);
  }

  /** What was compared on a column or, given null, on the whole table. */
  public Set<Aspect> aspectsOf(@Nullable String column) {
    return column == null
        ? table
        : union(table, columns.getOrDefault(Names.fold(column), Set.of()));
  }

  VerifyScope and(VerifyScope other) {
    Map<String, Set<Aspect>> both = new TreeMap<>(columns);
    other.columns.forEach((column, aspects) -> both.merge(column, aspects, VerifyScope::union));
    return new VerifyScope(union(table, other.table), both);
  }

  VerifyScope within(Set<Aspect> aspects) {
    Map<String, Set<Aspect>> kept = new TreeMap<>();
    columns.forEach((column, own) -> kept.put(column, common(own, aspects)));
    return new VerifyScope(common(table, aspects), kept);
  }

  private static Set<Aspect> union(Set<Aspect> one, Set<Aspect> other) {
    Set<Aspect> both = EnumSet.noneOf(Aspect.class);
    both.addAll(one);
    both.addAll(other);
    return both;
  }

  private static Set<Aspect> common(Set<Aspect> one, Set<Aspect> other) {
    Set<Aspect> shared = union(one, Set.of());
    shared.retainAll(other);
    return shared;
  }
}
