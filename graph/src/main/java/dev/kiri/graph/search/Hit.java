package dev.kiri.graph.search;

import org.jspecify.annotations.Nullable;

/**
 * One answer to a search.
 *
 * @param kind {@code table}, {@code column} or {@code model}
 * @param id the dataset's id or the model's name, with {@code #column} for a column
 * @param urn null where no contract describes it
 * @param score from 0 to 1; it orders the hits of one search, and means nothing across searches
 */
public record Hit(
    String kind,
    String id,
    @Nullable String urn,
    String description,
    @Nullable String classification,
    boolean pii,
    @Nullable String layer,
    @Nullable String domain,
    double score) {}
