package dev.kiri.contracts.odcs;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.config.Variables;
import dev.kiri.contracts.yaml.Field;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Expands the variables that ODCS allows in names from version 3.2 on. */
final class NameVariables {
  private static final Pattern WITH_VARIABLES =
      Pattern.compile("(?is)\\s*v?3\\.(?![01](?!\\d))\\d.*");

  private final boolean allowed;
  private final Map<String, String> environment;
  private boolean used;

  NameVariables(Field document, Map<String, String> environment) {
    Field version = document.get("apiVersion");
    this.allowed = version.isText()
        && WITH_VARIABLES.matcher(requireNonNullElse(version.text(), "")).matches();
    this.environment = environment;
  }

  @Nullable
  String expand(Field name) {
    String text = name.text();
    if (text == null || !allowed || !text.contains("${")) {
      return text;
    }
    used = true;
    try {
      return Variables.expandName(text, environment, name.at());
    } catch (InvalidInputException invalid) {
      invalid.problems().forEach(problem -> name.error(problem.cause(), problem.fix()));
      return text;
    }
  }

  boolean wereUsed() {
    return used;
  }
}
