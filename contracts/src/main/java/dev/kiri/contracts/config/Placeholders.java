package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.yaml.Field;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Checks the names in braces that a text may hold. */
public final class Placeholders {
  public static final String ENV = "{env}";
  public static final String DOMAIN = "{domain}";
  public static final List<String> IN_PRINCIPAL = List.of(ENV, DOMAIN);

  private static final Pattern BRACES = Pattern.compile("\\$?\\{[^{}]*}|[{}]");

  private Placeholders() {}

  /** Reports any other as an error of the field. */
  public static void allowOnly(List<String> known, String text, Field field) {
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
