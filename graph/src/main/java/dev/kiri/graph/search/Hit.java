package dev.kiri.graph.search;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.catalog.SearchEntry;

/**
 * One answer to a search, as its JSON gives it.
 *
 * @param score from 0 to 1; it orders the hits of one search, and means nothing across searches
 */
public record Hit(@JsonUnwrapped SearchEntry.Subject subject, double score) {}
