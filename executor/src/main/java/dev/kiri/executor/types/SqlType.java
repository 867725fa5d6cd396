package dev.kiri.executor.types;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.naming.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A type with its synonyms folded away.
 *
 * @param arguments a decimal's precision and scale, an array's or map's types, or a struct's names
 *     and types in turn; empty where the text left them out
 */
public record SqlType(String name, List<SqlType> arguments) {
  private static final Pattern TOKEN =
      Pattern.compile("`(?:[^`]|``)*+`|'(?:[^'\\\\]|\\\\.)*+'|[^\\s<>(),:`']++|\\S");
  private static final int DEEPEST = 64;
  private static final Set<String> PLAIN = Set.of(
      "boolean",
      "tinyint",
      "smallint",
      "int",
      "bigint",
      "float",
      "double",
      "string",
      "binary",
      "date",
      "timestamp",
      "timestamp_ntz",
      "variant");
  private static final Map<String, String> SYNONYMS = Map.of(
      "integer",
      "int",
      "long",
      "bigint",
      "short",
      "smallint",
      "byte",
      "tinyint",
      "real",
      "float",
      "varchar",
      "string",
      "char",
      "string",
      "numeric",
      "decimal",
      "dec",
      "decimal",
      "timestamp_ltz",
      "timestamp");

  /**
   * False where the two mean the same, and where either is unknown. A bare {@code decimal} or
   * {@code array} matches any.
   */
  public static boolean differ(String declared, String live) {
    return differ(declared, live, Set.of());
  }

  /** The same, for a catalog that knows more plain types. */
  public static boolean differ(String declared, String live, Set<String> more) {
    return !declared.equalsIgnoreCase(live)
        && parse(declared, more)
            .flatMap(wanted -> parse(live, more).map(found -> !wanted.admits(found)))
            .orElse(false);
  }

  private boolean admits(SqlType live) {
    return name.equals(live.name)
        && (arguments.isEmpty()
            || live.arguments.isEmpty()
            || (arguments.size() == live.arguments.size()
                && IntStream.range(0, arguments.size())
                    .allMatch(index -> arguments.get(index).admits(live.arguments.get(index)))));
  }

  private static Optional<SqlType> parse(String text, Set<String> more) {
    Deque<String> tokens = TOKEN
        .matcher(Names.fold(text))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(ArrayDeque::new));
    SqlType type = next(tokens, more, 0);
    return tokens.isEmpty() ? Optional.ofNullable(type) : Optional.empty();
  }

  private static @Nullable SqlType next(Deque<String> tokens, Set<String> more, int depth) {
    String word = requireNonNullElse(tokens.poll(), "");
    String name = SYNONYMS.getOrDefault(word, word);
    List<SqlType> arguments = new ArrayList<>();
    if (name.equals("array") || name.equals("map") || name.equals("struct")) {
      if (!take(tokens, "<")) {
        return word(name);
      }
      do {
        if (name.equals("struct")) {
          arguments.add(word(requireNonNullElse(tokens.poll(), "").replace("`", "")));
          take(tokens, ":");
        }
        SqlType argument = depth < DEEPEST ? next(tokens, more, depth + 1) : null;
        if (argument == null) {
          return null;
        }
        arguments.add(argument);
        if (take(tokens, "not")) {
          take(tokens, "null");
        }
        if (take(tokens, "comment")) {
          tokens.poll();
        }
      } while (take(tokens, ","));
      return take(tokens, ">") ? new SqlType(name, arguments) : null;
    }
    if ((name.equals("decimal") || name.equals("string")) && take(tokens, "(")) {
      arguments.add(word(requireNonNullElse(tokens.poll(), "")));
      arguments.add(word(take(tokens, ",") ? requireNonNullElse(tokens.poll(), "") : "0"));
      if (!take(tokens, ")")) {
        return null;
      }
    }
    if (name.equals("decimal")) {
      return new SqlType(name, arguments);
    }
    return PLAIN.contains(name) || more.contains(name) ? word(name) : null;
  }

  private static SqlType word(String name) {
    return new SqlType(name, List.of());
  }

  private static boolean take(Deque<String> tokens, String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }
}
