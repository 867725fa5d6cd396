package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.yaml.Field;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the names in braces that a text may hold. */
public final class Placeholders {
  public static final String ENV = "{env}";
  public static final String DOMAIN = "{domain}";

  private static final Pattern BRACES = Pattern.compile("\\$?\\{[^{}]*}|[{}]");

  private Placeholders() {}

  /** The text of a field that names a principal. */
  public static @Nullable String principal(Field field) {
    String text = field.text();
    if (text != null) {
      allowOnly(List.of(ENV, DOMAIN), text, field);
    }
    return text;
  }

  /** Reports any other as an error of the field. */
  static void allowOnly(List<String> known, String text, Field field) {
    BRACES
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(found -> !known.contains(found))
        .forEach(found -> field.error(
            "unknown placeholder " + quote(found) + " in " + quote(field.name()),
            Suggestions.fix(found, known)));
  }
}
