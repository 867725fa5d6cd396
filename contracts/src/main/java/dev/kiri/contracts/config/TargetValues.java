package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.yaml.Field;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one entry of {@code targets}, with their variables expanded.
 *
 * @param environment null to check what is written, and pass over values that hold variables
 */
record TargetValues(Field target, @Nullable Map<String, String> environment) {
  boolean flag(String key, boolean fallback) {
    Field field = target.get(key);
    String text = optional(field);
    Boolean truth = text == null ? null : Field.truthOf(text);
    if (text != null && truth == null) {
      field.error(quote(key) + " is neither true nor false", "write true or false");
    }
    return requireNonNullElse(truth, fallback);
  }

  /** An empty variable must not pass for "no catalog", which would widen the target's reach. */
  @Nullable
  String notEmpty(Field field) {
    String text = value(field);
    if ("".equals(text)) {
      field.error(quote(field.name()) + " is empty", "give it a value, or remove the key");
    }
    return text;
  }

  @Nullable
  String optional(Field field) {
    String text = value(field);
    return text == null || text.isEmpty() ? null : text;
  }

  @Nullable
  String value(Field field) {
    String written = field.verbatim();
    return written == null ? null : expand(field, written);
  }

  @Nullable
  String expand(Field field, String written) {
    if (Variables.outside(written).contains("${")) {
      field.error(
          quote(field.name()) + " holds a malformed variable", "write ${NAME} or ${NAME:-default}");
      return null;
    }
    if (environment == null) {
      return written.contains("${") ? null : written.strip();
    }
    try {
      return Variables.expand(written, environment).strip();
    } catch (Variables.UnsetException unset) {
      field.error(
          "target %s needs the environment variable %s, which is not set"
              .formatted(quote(target.name()), unset.name()),
          "set " + unset.name());
      return null;
    }
  }
}
