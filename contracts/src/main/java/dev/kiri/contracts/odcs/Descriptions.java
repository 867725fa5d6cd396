package dev.kiri.contracts.odcs;

import static dev.kiri.contracts.yaml.Problems.quote;

import dev.kiri.contracts.Description;
import dev.kiri.contracts.yaml.Field;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a description together with its translations. */
final class Descriptions {
  private static final Pattern LANGUAGE = Pattern.compile("[\\p{L}\\d_-]{1,35}");

  private Descriptions() {}

  /** The text of a {@code description}: itself, or the {@code purpose} under it. */
  static Field text(Element element) {
    Field description = element.get("description");
    return description.keys().contains("purpose") ? description.get("purpose") : description;
  }

  /** Null where nothing is said, which leaves the catalog's comment alone. */
  static @Nullable Description read(Field main, Field others) {
    String text = main.verbatim();
    SortedMap<String, String> translations = new TreeMap<>();
    for (Field other : others.entries()) {
      String translation = other.verbatim();
      if (!LANGUAGE.matcher(other.name()).matches()) {
        other.error(
            quote(other.name()) + " is not a language code", "write one such as sv or pt-BR");
      } else if (translation != null && !translation.isBlank()) {
        translations.put(other.name(), translation.stripTrailing());
      }
    }
    if (text == null) {
      return translations.isEmpty() ? null : new Description("", translations, others.line());
    }
    return new Description(text.stripTrailing(), translations, main.line());
  }
}
