package dev.kiri.contracts.config;

import static dev.kiri.contracts.yaml.Problems.quote;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.yaml.Field;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values of one entry of {@code targets}, with their variables expanded.
 *
 * @param environment null to check what is written, and pass over values that hold variables
 * @param offline whether they are read for a plan that makes no connection
 */
public record TargetValues(
    Field target, @Nullable Map<String, String> environment, boolean offline) {
  private static final Pattern ONLY_A_REFERENCE =
      Pattern.compile("\\$\\{[A-Za-z_]\\w*(:-(\\$\\{[A-Za-z_]\\w*(:-)?})?)?}");
  private static final Pattern HEADER_TEXT = Pattern.compile("[ -~]*");

  /** No message repeats it. */
  public @Nullable Secret secret(String key) {
    Field field = target.get(key);
    String written = field.text();
    if (written != null && !ONLY_A_REFERENCE.matcher(written).matches()) {
      field.error(
          quote(key) + " holds a literal secret, where only a reference to a variable may stand",
          "write '" + key + ": ${VARIABLE}', and revoke the secret if it was ever committed");
      return null;
    }
    String token = optional(key);
    if (token != null && !HEADER_TEXT.matcher(token).matches()) {
      field.error(
          "the token holds a character that an HTTP header cannot carry",
          "set the variable to the token alone, on one line");
    }
    return token == null ? null : new Secret(token);
  }

  public boolean allowsHttp() {
    return flag("allow_http", false);
  }

  boolean flag(String key, boolean fallback) {
    String text = optional(key);
    Boolean truth = text == null ? null : Field.truthOf(text);
    if (text != null && truth == null) {
      target.get(key).error(quote(key) + " is neither true nor false", "write true or false");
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

  public @Nullable String optional(String key) {
    String text = value(target.get(key));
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
