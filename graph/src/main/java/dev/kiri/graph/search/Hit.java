package dev.kiri.graph.search;

import dev.kiri.catalog.SearchEntry;

/**
 * One answer to a search.
 *
 * @param score from 0 to 1; it orders the hits of one search, and means nothing across searches
 */
public record Hit(SearchEntry.Subject subject, double score) {}
