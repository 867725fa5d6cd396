package dev.kiri.contracts.config;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings that shape what a contract means. Their text form is stable, and a change in it
 * makes import read every file again.
 *
 * @param classifications lowest first
 * @param classificationsDeclared true if the project sets that list itself
 */
public record Governance(
    SortedMap<String, Domain> domains,
    List<String> classifications,
    boolean classificationsDeclared,
    SortedMap<BuiltInTag, String> tagKeys) {
  public static final Governance DEFAULT = new Governance(
      new TreeMap<>(),
      List.of("public", "internal", "confidential", "restricted"),
      false,
      new TreeMap<>());

  /** What the assets of a domain get unless they say otherwise. */
  public record Domain(
      List<String> owners,
      @Nullable String principal,
      @Nullable String defaultClassification) {}

  public String tagKey(BuiltInTag tag) {
    return tagKeys.getOrDefault(tag, tag.defaultKey());
  }

  /** The place of a class in the list, ignoring case. One outside the list ranks highest. */
  public int rank(String classification) {
    int rank = 0;
    while (rank < classifications.size()
        && !classifications.get(rank).equalsIgnoreCase(classification)) {
      rank++;
    }
    return rank;
  }

  /** The highest class, one outside the list, and in any list 'restricted' and what is above it. */
  public boolean isRestricted(String classification) {
    return rank(classification) >= Math.min(classifications.size() - 1, rank("restricted"));
  }
}
