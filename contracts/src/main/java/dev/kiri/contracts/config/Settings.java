package dev.kiri.contracts.config;

import dev.kiri.contracts.Suggestions;
import dev.kiri.contracts.yaml.Documents;
import dev.kiri.contracts.yaml.Field;
import java.util.List;

/** Checks that every section of kiri.yml shares. */
final class Settings {
  private Settings() {}

  static void allowOnly(Field section, List<String> known) {
    for (Field entry : section.entries()) {
      if (!known.contains(entry.name())) {
        entry.error(
            "unknown key " + Documents.quoteKey(entry.name()),
            Suggestions.fix(entry.name(), known));
      }
    }
  }

  /** The project's name and a target's env make up the mark {@code <name>@<env>}. */
  static void checkMarkPart(Field field, String what, String value) {
    if (value.chars().anyMatch(c -> c == '@' || Character.isISOControl(c))) {
      field.error(
          what + " holds '@' or a control character",
          "remove it: kiri marks its tables with <name>@<env>");
    }
  }
}
