package dev.kiri.graph.search;

import dev.kiri.catalog.SearchFilter;
import dev.kiri.contracts.UsageException;

/**
 * What to look for.
 *
 * @param text anything a person types; it has no syntax
 */
public record Query(String text, SearchFilter filter, int limit) {
  public static final int DEFAULT_LIMIT = 10;

  public Query {
    if (limit < 1) {
      throw new UsageException("the limit must be 1 or more, not " + limit);
    }
  }
}
