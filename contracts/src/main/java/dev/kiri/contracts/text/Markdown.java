package dev.kiri.contracts.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Users' text made inert for Markdown: it can start no markup, link or mention. */
public final class Markdown {
  /**
   * An underscore inside a word, and the dots and colons of a name, are harmless and stay readable.
   */
  private static final Pattern ACTIVE = Pattern.compile(
      "[\\\\`*~\\[\\]<>&|$#@!]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=/)|(?<=(?i:www))\\.");

  private Markdown() {}

  public static String text(String text) {
    // A zero-width space after the @ keeps a mention or an address from being linked.
    return ACTIVE
        .matcher(Printable.line(text))
        .replaceAll(match -> "&#" + (int) match.group().charAt(0) + ";"
            + (match.group().equals("@") ? "&#8203;" : ""));
  }

  /**
   * In a code element, where GitHub also leaves commit ids and emoji names alone. Empty for null.
   */
  public static String code(@Nullable Object value) {
    // Some renderers look for links after they decode entities, but none looks across a tag.
    return value == null
        ? ""
        : "<code>" + text(value.toString()).replaceAll("&#(?:46|58|8203);", "$0<wbr>") + "</code>";
  }

  public static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  public static String header(String... titles) {
    return row(titles) + "|" + "---|".repeat(titles.length) + "\n";
  }
}
