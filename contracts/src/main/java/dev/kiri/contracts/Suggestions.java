package dev.kiri.contracts;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a misspelt word was meant to be. */
public final class Suggestions {
  private static final DamerauLevenshteinDistance ONE_EDIT = new DamerauLevenshteinDistance(1);
  private static final DamerauLevenshteinDistance TWO_EDITS = new DamerauLevenshteinDistance(2);
  private static final int LONG_WORD = 6;

  private Suggestions() {}

  /** The nearest known word, ignoring case, if one is near enough. The first wins a tie. */
  public static Optional<String> closest(String typed, Collection<String> known) {
    return known.stream()
        .filter(word -> edits(typed, word) >= 0)
        .min(Comparator.comparingInt(word -> edits(typed, word)));
  }

  /** A fix that offers the closest choice or, with none near, all of them. */
  public static String fix(String typed, Collection<String> known) {
    return closest(typed, known)
        .map(word -> "did you mean '" + word + "'?")
        .orElseGet(() -> "use one of: " + String.join(", ", known));
  }

  /** The end of a message: an offer of the closest choice, or nothing. */
  public static String hint(String typed, Collection<String> known) {
    return closest(typed, known).map("; did you mean '%s'?"::formatted).orElse("");
  }

  /** Negative where the words are too far apart. */
  private static int edits(String typed, String known) {
    if (typed.equalsIgnoreCase(known)) {
      return 0;
    }
    if (Math.abs(typed.length() - known.length()) > 2) {
      return -1;
    }
    // Two edits at the start of a word make another word: external, unrestricted.
    boolean lenient = typed.length() >= LONG_WORD && typed.regionMatches(true, 0, known, 0, 1);
    return (lenient ? TWO_EDITS : ONE_EDIT)
        .apply(typed.toLowerCase(Locale.ROOT), known.toLowerCase(Locale.ROOT));
  }
}
