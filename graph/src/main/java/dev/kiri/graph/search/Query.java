package dev.kiri.graph.search;

import dev.kiri.contracts.UsageException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to look for. An empty set or a null admits everything, and case is ignored.
 *
 * @param text anything a person types; it has no syntax
 */
public record Query(
    String text,
    Set<String> classifications,
    @Nullable Boolean pii,
    Set<String> layers,
    Set<String> domains,
    int limit) {
  public Query {
    if (limit < 1) {
      throw new UsageException("the limit must be 1 or more, not " + limit);
    }
  }
}
