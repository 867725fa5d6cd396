package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.odcs.Level.COLUMN;
import static dev.kiri.contracts.odcs.Level.CONTRACT;
import static dev.kiri.contracts.odcs.Level.NESTED;
import static dev.kiri.contracts.odcs.Level.TABLE;

import dev.kiri.contracts.Tag;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The custom properties that kiri reads, and where each has an effect. */
enum KnownProperty {
  LAYER("kiri.layer", CONTRACT, TABLE),
  MEDALLION_STATE("kiri.medallion.state", CONTRACT, TABLE),
  TARGET_SCHEMA("kiri.target_schema", CONTRACT, TABLE),
  OWNER("kiri.owner", CONTRACT, TABLE),
  PRINCIPAL("kiri.principal", CONTRACT, TABLE),
  DESCRIPTIONS("kiri.localization.descriptions", CONTRACT, TABLE, COLUMN, NESTED),
  CLASSIFICATION("kiri.classification", CONTRACT, TABLE, COLUMN, NESTED),
  PII_CATEGORIES("kiri.pii.categories", CONTRACT, TABLE, COLUMN, NESTED),
  DIRECT_IDENTIFIER("kiri.pii.direct_identifier", CONTRACT, TABLE, COLUMN, NESTED),
  REVIEW_STATE("kiri.review_state", COLUMN),
  UNCLAIMED_TAGS(Tag.UNCLAIMED, TABLE, COLUMN),
  UPSTREAM("kiri.lineage.upstream", CONTRACT, TABLE, COLUMN, NESTED),
  SOURCE_URN("kiri.source_urn", CONTRACT, TABLE, COLUMN, NESTED),
  FROM_COLUMNS("kiri.lineage.from_columns", COLUMN, NESTED),

  PLAIN_OWNER("owner", CONTRACT, TABLE),
  PLAIN_CLASSIFICATION("classification", CONTRACT, TABLE, COLUMN, NESTED),
  DATA_CLASSIFICATION("dataClassification", CONTRACT, TABLE, COLUMN, NESTED);

  static final String PREFIX = "kiri.";
  static final List<String> KEYS =
      Arrays.stream(values()).map(property -> property.key).toList();
  static final List<String> OWN_KEYS =
      KEYS.stream().filter(KnownProperty::isOwn).toList();

  private static final Map<String, KnownProperty> BY_KEY = Arrays.stream(values())
      .collect(Collectors.toMap(property -> fold(property.key), property -> property));

  final String key;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<Level> levels;

  KnownProperty(String key, Level... levels) {
    this.key = key;
    this.levels = List.of(levels);
  }

  /**
   * Letter case and underscores aside, so {@code kiri.reviewState} is {@code kiri.review_state}.
   */
  static @Nullable KnownProperty named(String name) {
    return BY_KEY.get(fold(name));
  }

  /** True for {@code kiri} and every name under it. */
  static boolean isOwn(String name) {
    return name.equalsIgnoreCase("kiri") || name.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "");
  }
}
