package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Names are stored in lower case, and tags are shared and limited.
 *
 * @param governed the allowed values of each governed tag key
 */
record DatabricksDialect(Map<String, List<String>> governed) implements Dialect {
  static final DatabricksDialect NO_POLICIES = new DatabricksDialect(Map.of());

  private static final TagLimits LIMITS = new TagLimits(50, 1_000, 256);
  private static final int LONGEST_KEY = 255;

  /** Older and newer servers forbid different characters. This is both sets. */
  private static final Pattern FORBIDDEN_IN_KEY = Pattern.compile("[.,\\-=/:><%&?\\\\\\p{Cc}]");

  /**
   * A workspace that lacks tag policies, or keeps them from kiri, still enforces them on writing.
   */
  static DatabricksDialect read(Api api, Consumer<String> onRefusal) {
    return new DatabricksDialect(TagPolicies.read(api, onRefusal).stream()
        .collect(Collectors.toMap(
            Observed.TagPolicy::key, Observed.TagPolicy::values, (first, again) -> first)));
  }

  @Override
  public ObjectId stored(ObjectId name) {
    return name.lowerCase();
  }

  /** No documentation says that the tags API takes a model. */
  @Override
  public boolean takesTags(ObjectKind kind) {
    return kind != ObjectKind.MODEL;
  }

  @Override
  public String legalTagKey(String key) {
    return governed.containsKey(key) ? key : FORBIDDEN_IN_KEY.matcher(key).replaceAll("_");
  }

  @Override
  public Optional<TagLimits> sharedTagLimits() {
    return Optional.of(LIMITS);
  }

  @Override
  public boolean countsAsTag(String property) {
    return false;
  }

  @Override
  public boolean typesDiffer(String declared, String live) {
    return SqlType.differ(declared, live);
  }

  @Override
  public boolean keepsEdgesWhole() {
    return true;
  }

  /** Why the workspace would refuse a tag, if it would. */
  Optional<String> refusalOf(String key, String value) {
    List<String> allowed = governed.get(key);
    if (allowed != null && !(allowed.isEmpty() ? value.isEmpty() : allowed.contains(value))) {
      return Optional.of(
          allowed.isEmpty()
              ? "the tag policy for '%s' allows no value; write the key alone".formatted(key)
              : "the tag policy for '%s' allows only: %s"
                  .formatted(key, String.join(", ", allowed)));
    }
    if (!key.equals(legalTagKey(key))) {
      return Optional.of(
          "Databricks forbids the tag key '%s'; choose another under tag_keys".formatted(key));
    }
    if (key.length() > LONGEST_KEY) {
      return Optional.of(
          "a tag key holds at most %s characters; shorten it".formatted(LONGEST_KEY));
    }
    if (value.length() > LIMITS.valueLength()) {
      return Optional.of(
          "a tag value holds at most %s characters; shorten it".formatted(LIMITS.valueLength()));
    }
    return value.equals(value.strip())
        ? Optional.empty()
        : Optional.of("a tag value cannot start or end with a space; remove it");
  }
}
