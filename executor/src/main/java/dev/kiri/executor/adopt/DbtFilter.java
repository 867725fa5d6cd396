package dev.kiri.executor.adopt;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.dbt.DbtNode;
import dev.kiri.contracts.naming.ObjectId;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Narrows a manifest to some of its tables, by their names in dbt or on the target. */
final class DbtFilter {
  private DbtFilter() {}

  /** A name that matches nothing is refused. */
  static List<DbtRelation> select(List<DbtRelation> all, AdoptScope scope) {
    List<ObjectId> names = all.stream().flatMap(DbtFilter::namesOf).toList();
    scope.requireEachTableAmong(names, "table of the manifest");
    Predicate<ObjectId> inCatalog =
        among(names, "database", Stream.ofNullable(scope.catalog()).toList(), ObjectId::catalog);
    Predicate<ObjectId> admits = inCatalog
        .and(among(names, "schema", scope.schemas(), ObjectId::schema))
        .and(scope::matchesTable);
    return all.stream().filter(relation -> namesOf(relation).anyMatch(admits)).toList();
  }

  private static Stream<ObjectId> namesOf(DbtRelation relation) {
    DbtNode node = relation.node();
    return Stream.of(
        relation.table(),
        relation.unwrapped(),
        ObjectId.ofTable(node.database(), node.schema(), node.name()));
  }

  private static Predicate<ObjectId> among(
      List<ObjectId> tables, String what, List<String> typed, Function<ObjectId, String> part) {
    List<String> known = tables.stream().map(part).distinct().toList();
    for (String name : typed) {
      if (known.stream().noneMatch(name::equalsIgnoreCase)) {
        throw new UsageException(
            "the manifest has no %s '%s'%s".formatted(what, name, Suggestions.hint(name, known)));
      }
    }
    return table -> typed.isEmpty() || typed.stream().anyMatch(part.apply(table)::equalsIgnoreCase);
  }
}
