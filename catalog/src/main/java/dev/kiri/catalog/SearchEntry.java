package dev.kiri.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * A table, column or model as the search index holds it.
 *
 * @param nameKey its name without case or separators
 * @param embeddingText the text that stands for it in a search by meaning; null to leave it out of
 *     those
 */
public record SearchEntry(
    Subject subject, Terms terms, String nameKey, @Nullable String embeddingText) {
  /**
   * What a search filters by, and shows of it under these names.
   *
   * @param kind {@code table}, {@code column} or {@code model}
   * @param id the dataset's id or the model's name, with {@code #column} for a column
   * @param urn null where no contract describes it
   */
  public record Subject(
      String kind,
      String id,
      @Nullable String urn,
      String description,
      @Nullable String classification,
      @JsonProperty("is_pii") boolean pii,
      @Nullable String layer,
      @Nullable String domain) {}

  /**
   * The words that find it, already split.
   *
   * @param context the names of what holds it
   */
  public record Terms(String name, String context, String description, String tags) {}
}
