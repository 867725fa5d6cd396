package dev.kiri.contracts.config;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands <code>${VAR}</code> and <code>${VAR:-default}</code> as a shell does. */
public final class Variables {
  /** A default may hold one level of braces: a placeholder, or another variable. */
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\{([A-Za-z_]\\w*+)(?::-((?:[^{}]++|\\{[^{}]*+})*+))?}");

  /** A variable without a default is not set. */
  public static final class UnsetException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String name;

    public UnsetException(String name) {
      super("the environment variable " + name + " is not set");
      this.name = name;
    }

    public String name() {
      return name;
    }
  }

  private Variables() {}

  /** The default stands in for a variable that is unset or empty. Values are not expanded again. */
  public static String expand(String text, Map<String, String> environment) {
    return REFERENCE.matcher(text).replaceAll(reference -> {
      String value = environment.get(reference.group(1));
      String fallback = reference.group(2);
      if (fallback != null && (value == null || value.isEmpty())) {
        value = expand(fallback, environment);
      }
      if (value == null) {
        throw new UnsetException(reference.group(1));
      }
      return Matcher.quoteReplacement(value);
    });
  }

  /** The text with its references cut out. */
  static String outside(String text) {
    return REFERENCE.matcher(text).replaceAll("");
  }
}
