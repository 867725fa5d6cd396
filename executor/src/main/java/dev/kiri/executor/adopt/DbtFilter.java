package dev.kiri.executor.adopt;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Narrows a manifest to some of its tables, by their names in dbt or on the target. What is empty
 * admits all.
 *
 * @param tables patterns over a table's name, or its last two or three parts
 */
public record DbtFilter(List<String> catalogs, List<String> schemas, List<String> tables) {
  public static final DbtFilter NONE = new DbtFilter(List.of(), List.of(), List.of());

  /** A name that matches nothing is refused. */
  List<DbtRelation> select(List<DbtRelation> all) {
    return all.stream()
        .filter(among(all, "database", catalogs, table -> Stream.of(table.catalog())))
        .filter(among(all, "schema", schemas, table -> Stream.of(table.schema())))
        .filter(among(
            all,
            "table",
            tables,
            table ->
                Stream.of(table.name(), table.schema() + "." + table.name(), table.toString())))
        .toList();
  }

  private static Predicate<DbtRelation> among(
      List<DbtRelation> all,
      String what,
      List<String> typed,
      Function<ObjectId, Stream<String>> spellings) {
    Function<DbtRelation, Stream<String>> names = relation -> Stream.of(
            relation.table(),
            relation.unwrapped(),
            ObjectId.ofTable(
                relation.node().database(),
                relation.node().schema(),
                relation.node().name()))
        .flatMap(spellings);
    Predicate<DbtRelation> admits = relation -> typed.isEmpty();
    for (String pattern : typed) {
      Predicate<String> matches = Names.wildcard(pattern.strip()).asMatchPredicate();
      if (all.stream().flatMap(names).noneMatch(matches)) {
        throw new UsageException("the manifest has no %s '%s'%s"
            .formatted(
                what,
                pattern,
                Suggestions.hint(pattern, all.stream().flatMap(names).distinct().toList())));
      }
      admits = admits.or(relation -> names.apply(relation).anyMatch(matches));
    }
    return admits;
  }
}
