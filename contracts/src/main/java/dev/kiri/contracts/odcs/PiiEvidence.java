package dev.kiri.contracts.odcs;

import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.yaml.Field;
import dev.kiri.contracts.yaml.Problems;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers what is said for and against one table or column holding personal data. */
final class PiiEvidence {
  private static final int NOWHERE = 0;

  private final SortedSet<String> categories = new TreeSet<>();
  private boolean directIdentifier;
  private int affirmedAt = NOWHERE;
  private int deniedAt = NOWHERE;

  static boolean isPiiTag(Tag tag) {
    return tag.key().equalsIgnoreCase("pii");
  }

  static boolean denies(String word) {
    return word.equalsIgnoreCase("none") || Objects.equals(Field.truthOf(word), false);
  }

  /** Adds what an element says of itself. */
  PiiEvidence add(Element element) {
    for (Stated category : element.get(Property.PII_CATEGORIES).texts()) {
      addWords(category.value(), category.line());
    }
    Field direct = element.get(Property.DIRECT_IDENTIFIER);
    if (Objects.equals(direct.truth(), true)) {
      directIdentifier = true;
      affirm(direct.line());
    }
    Field flag = element.get(Property.PLAIN_PII);
    Boolean truth = flag.truth();
    if (truth != null) {
      addWords(truth.toString(), flag.line());
    }
    for (Tag tag : element.tags()) {
      if (isPiiTag(tag)) {
        addWords(tag.value(), tag.line());
      }
    }
    return this;
  }

  /** Adds all that the contract says, for and against. */
  PiiEvidence addAll(PiiEvidence other) {
    categories.addAll(other.categories);
    directIdentifier |= other.directIdentifier;
    affirm(other.affirmedAt);
    deniedAt = deniedAt == NOWHERE ? other.deniedAt : deniedAt;
    return this;
  }

  int categoryCount() {
    return categories.size();
  }

  /** Adds the verdict on a column or nested field. */
  PiiEvidence add(@Nullable Pii pii) {
    if (pii != null) {
      categories.addAll(pii.categories());
      directIdentifier |= pii.directIdentifier();
      affirm(pii.line());
    }
    return this;
  }

  /** Where the evidence disagrees, PII wins: a missing flag costs more than a needless one. */
  @Nullable
  Pii verdict(Problems problems) {
    if (affirmedAt == NOWHERE) {
      return null;
    }
    if (deniedAt != NOWHERE) {
      problems.warning(
          deniedAt,
          "this says there is no PII, but line %d says there is, and that wins"
              .formatted(affirmedAt),
          "remove the one that is wrong");
    }
    return new Pii(List.copyOf(categories), directIdentifier, affirmedAt);
  }

  private void addWords(String words, int line) {
    for (String part : words.split(",", -1)) {
      String word = part.strip().toLowerCase(Locale.ROOT);
      if (denies(word)) {
        deniedAt = line;
        continue;
      }
      affirm(line);
      if (!word.isEmpty() && Field.truthOf(word) == null) {
        categories.add(word);
      }
    }
  }

  private void affirm(int line) {
    if (affirmedAt == NOWHERE) {
      affirmedAt = line;
    }
  }
}
