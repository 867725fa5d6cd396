package dev.kiri.contracts.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Splits a name or label into its words, however it is written. */
public final class Wording {
  private static final Pattern BOUNDARY = Pattern.compile(
      "[^\\p{L}\\p{N}]+|(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  private Wording() {}

  /**
   * In lower case: {@code containsPII}, {@code contains-pii} and {@code Contains PII} are alike.
   */
  public static List<String> of(String text) {
    return BOUNDARY
        .splitAsStream(text)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }
}
