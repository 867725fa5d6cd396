package dev.kiri.contracts.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Users' text made safe for a terminal or a CI log. */
public final class Printable {
  /** Control characters, line breaks and the marks that reorder text. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069\\uFFFE\\uFFFF\\p{Cs}]");

  private Printable() {}

  /** The text on one line, with whatever a terminal would act on spelt out. */
  public static String line(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(
            switch (match.group()) {
              case "\n" -> "\\n";
              case "\r" -> "\\r";
              case "\t" -> "\\t";
              default -> "\\u%04x".formatted((int) match.group().charAt(0));
            }));
  }

  /** The text, cut to a number of characters. */
  public static String cut(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 3)) + "...";
  }

  /** "1 table", "2 tables". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
