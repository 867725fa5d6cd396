package dev.kiri.contracts.config;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Expands <code>${VAR}</code> and <code>${VAR:-default}</code> as a shell does. */
public final class Variables {
  /** A default may hold one level of braces: a placeholder, or another variable. */
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\{([A-Za-z_]\\w*+)(?::-((?:[^{}]++|\\{[^{}]*+})*+))?}");

  private static final Pattern NAMED = Pattern.compile("\\$\\{(\\w+)");
  private static final Pattern CREDENTIAL_NAME = Pattern.compile(
      "(?i)TOKEN|SECRET|PASSW|CREDENTIAL|KEY$|(?<![a-z])(KEY|PAT|PASS|PWD|AUTH)(?![a-z])");
  private static final Pattern PLACE_NAME = Pattern.compile("(?i)(CATALOG|SCHEMA|TABLE)(_NAME)?$");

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

  /**
   * Expands a name that a contract gives. It will show in plans, logs and lineage, so it must not
   * take in a secret. Throws {@link InvalidInputException} if it cannot be expanded.
   */
  public static String expandName(String text, Map<String, String> environment, Location at) {
    namedIn(text).filter(Variables::isNamedLikeCredential).findFirst().ifPresent(name -> {
      throw new InvalidInputException(Problem.error(
          at,
          "the variable %s is named like a credential, and would show in a table's name"
              .formatted(name),
          "use a variable whose name ends in CATALOG, SCHEMA or TABLE"));
    });
    String expanded;
    try {
      expanded = expand(text, environment);
    } catch (UnsetException unset) {
      throw new InvalidInputException(Problem.error(
          at,
          "the variable %s is not set".formatted(unset.name()),
          "set it, or give a default: ${%s:-value}".formatted(unset.name())));
    }
    if (expanded.isBlank()) {
      throw new InvalidInputException(
          Problem.error(at, "'%s' comes out empty".formatted(text), "give the variable a value"));
    }
    return expanded;
  }

  /** The variables that {@link #expandName} would read. */
  public static Stream<String> usableInNames(String text) {
    return namedIn(text).filter(name -> !isNamedLikeCredential(name));
  }

  private static Stream<String> namedIn(String text) {
    return NAMED.matcher(text).results().map(variable -> variable.group(1));
  }

  private static boolean isNamedLikeCredential(String variable) {
    return CREDENTIAL_NAME.matcher(variable).find()
        && !PLACE_NAME.matcher(variable).find();
  }

  /** The text with its references cut out. */
  static String outside(String text) {
    return REFERENCE.matcher(text).replaceAll("");
  }
}
