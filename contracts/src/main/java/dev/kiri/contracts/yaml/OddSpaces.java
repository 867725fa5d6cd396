package dev.kiri.contracts.yaml;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The characters that look like a space and are none to YAML. They come with text that is pasted.
 */
public final class OddSpaces {
  private static final String ODD = "[\\p{Zs}\\u200B\\uFEFF&&[^ ]]";
  private static final Pattern AT_ENDS =
      Pattern.compile("^(?:\\s|" + ODD + ")+|(?<=[^\\s\\p{Zs}])(?:\\s|" + ODD + ")++$");

  /** In an indentation, or after a key's colon or an entry's dash. */
  private static final Pattern AS_SYNTAX =
      Pattern.compile("^[ -]*+(?:[\\w.\"'$]++ ?:)?(" + ODD + ")");

  private OddSpaces() {}

  public static String strip(String text) {
    String plain = text.strip();
    return !plain.isEmpty() && Math.max(plain.charAt(0), plain.charAt(plain.length() - 1)) > 0x7F
        ? AT_ENDS.matcher(plain).replaceAll("")
        : plain;
  }

  /** The error for a line or key in which one stands where YAML needs a space. */
  static Optional<UnreadableFileException> in(String text, int line) {
    if (text.chars().allMatch(character -> character <= 0x7F)) {
      return Optional.empty();
    }
    Matcher odd = AS_SYNTAX.matcher(text);
    if (!odd.find()) {
      return Optional.empty();
    }
    int character = odd.group(1).charAt(0);
    return Optional.of(new UnreadableFileException(
        line,
        "invalid YAML: a %s (U+%04X) stands where a plain space must"
            .formatted(Character.getName(character).toLowerCase(Locale.ROOT), character),
        "type the space again; it often comes with text pasted from a web page"));
  }
}
