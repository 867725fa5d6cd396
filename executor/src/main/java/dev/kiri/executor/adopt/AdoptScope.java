package dev.kiri.executor.adopt;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which objects to adopt, as the user typed them. An empty list stands for all.
 *
 * @param catalog null for all that the contracts describe
 * @param tables patterns for a name, or for its last two or three parts
 * @param lineage whether to declare the lineage that the catalog has observed
 */
public record AdoptScope(
    @Nullable String catalog, List<String> schemas, List<String> tables, boolean lineage) {
  boolean matchesSchema(ObjectId id) {
    return schemas.isEmpty() || schemas.stream().anyMatch(id.schema()::equalsIgnoreCase);
  }

  /** A catalog or schema is no table, and matches no pattern. */
  boolean matchesTable(ObjectId id) {
    return tables.isEmpty() || tables.stream().anyMatch(pattern -> matches(pattern, id));
  }

  /** Refuses a pattern that matches none of these. */
  void requireEachTableAmong(Collection<ObjectId> ids, String what) {
    for (String pattern : tables) {
      if (ids.stream().noneMatch(id -> matches(pattern, id))) {
        throw new UsageException("the pattern '%s' matches no %s%s"
            .formatted(
                pattern,
                what,
                Suggestions.hint(pattern, ids.stream().map(ObjectId::name).toList())));
      }
    }
  }

  private static boolean matches(String pattern, ObjectId id) {
    // A wildcard in a bare name must not match the catalog's or the schema's.
    return !id.kind().isContainer()
        && Stream.of(id.name(), id.schema() + "." + id.name(), id.toString())
            .limit(pattern.chars().filter(character -> character == '.').count() + 1)
            .anyMatch(Names.wildcard(pattern).asMatchPredicate());
  }
}
