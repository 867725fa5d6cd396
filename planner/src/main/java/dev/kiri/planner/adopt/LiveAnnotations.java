package dev.kiri.planner.adopt;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.SystemTags;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The live annotations of a table or column, read back into what a contract would say.
 *
 * @param column null for the table
 */
record LiveAnnotations(
    @Nullable String column,
    SortedMap<Key, String> values,
    Governance governance,
    Dialect dialect,
    Consumer<String> leftOut) {
  private static final Pattern TRANSLATION =
      Pattern.compile("(?:^|\n\n)\\[([a-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*)] ");

  @Nullable
  Stated builtIn(BuiltInTag tag) {
    String value = values.getOrDefault(
        Key.tag(column, governance.tagKey(tag)),
        values.getOrDefault(Key.tag(column, tag.defaultKey()), ""));
    return value.isBlank() ? null : new Stated(value, 0);
  }

  @Nullable
  Stated classification() {
    Stated value = builtIn(BuiltInTag.CLASSIFICATION);
    if (value != null
        && governance.classificationsDeclared()
        && governance.rank(value.value()) == governance.classifications().size()) {
      leaveOut(
          governance.tagKey(BuiltInTag.CLASSIFICATION),
          "'%s' is not among the project's classifications".formatted(value.value()));
      return null;
    }
    return value;
  }

  @Nullable
  Stated reviewState() {
    Stated value = builtIn(BuiltInTag.REVIEW_STATE);
    return value != null && Column.REVIEW_STATES.contains(value.value()) ? value : null;
  }

  @Nullable
  Pii pii() {
    Stated flag = builtIn(BuiltInTag.IS_PII);
    Stated categories = builtIn(BuiltInTag.PII_CATEGORY);
    boolean flagged = flag != null
        && new PiiMarks(governance).flags(BuiltInTag.IS_PII.defaultKey(), flag.value());
    return flagged || categories != null
        ? new Pii(
            categories == null ? List.of() : List.copyOf(CommaList.split(categories.value())),
            false,
            0)
        : null;
  }

  /**
   * Splits off other languages only on a table that kiri governs, and only if joining them again
   * gives the same comment.
   */
  @Nullable
  Description description() {
    String comment = values.getOrDefault(Key.comment(column), "").stripTrailing();
    return comment.isEmpty() ? null : descriptionOf(comment, values.containsKey(Key.MARK));
  }

  static Description descriptionOf(String comment, boolean mayBeTranslated) {
    String[] parts = TRANSLATION.split(comment, -1);
    List<String> languages =
        TRANSLATION.matcher(comment).results().map(match -> match.group(1)).toList();
    SortedMap<String, String> translations = new TreeMap<>();
    IntStream.range(0, languages.size())
        .forEach(index -> translations.put(languages.get(index), parts[index + 1].stripTrailing()));
    Description split = new Description(parts[0].stripTrailing(), translations, 0);
    return mayBeTranslated && split.comment().equals(comment) && !translations.containsValue("")
        ? split
        : new Description(comment, new TreeMap<>(), 0);
  }

  List<Tag> tags() {
    List<Tag> tags = new ArrayList<>();
    values
        .subMap(Key.tag(column, ""), Key.tag(column, String.valueOf(Character.MAX_VALUE)))
        .forEach((key, value) -> {
          String name = key.name();
          if (Names.fold(name).startsWith(BuiltInTag.RESERVED_PREFIX)
              || governance.tagKeys().containsValue(name)
              || SystemTags.DEFAULT.cover(name)) {
            return;
          }
          if (!canSpell(name, dialect) || !value.equals(value.strip())) {
            leaveOut(name, "a contract cannot spell it exactly");
          } else {
            tags.add(new Tag(name, value, 0, !isKiris(name)));
          }
        });
    return tags;
  }

  static boolean canSpell(String tag, Dialect dialect) {
    return !tag.contains(":")
        && !tag.contains("=")
        && !tag.isBlank()
        && tag.equals(dialect.legalTagKey(tag.strip()));
  }

  /** Where tags are shared, the ledger says which ones kiri wrote. */
  boolean isKiris(String tag) {
    return dialect.sharedTagLimits().isEmpty()
        || CommaList.split(values.get(Key.ledger(column))).contains(tag);
  }

  private void leaveOut(String key, String reason) {
    leftOut.accept("the tag '%s'%s is left out: %s"
        .formatted(key, column == null ? "" : " of column '" + column + "'", reason));
  }
}
