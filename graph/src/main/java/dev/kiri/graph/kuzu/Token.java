package dev.kiri.graph.kuzu;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, literal or sign of a query, or a whole group: all between brackets, or CASE and END.
 *
 * @param kind the sign, the word in capitals, or what opens the group
 * @param text as typed, with the space before it
 */
record Token(String kind, String text, List<Token> inside) {
  private static final Pattern NEXT = Pattern.compile(
      "(?iU)\\s*+((?:(?:STARTS|ENDS)\\s+WITH|ORDER\\s+BY|OPTIONAL\\s+MATCH|UNION\\s+ALL"
          + "|IS\\s+(?:NOT\\s+)?NULL)\\b|\\d*\\.\\d+(?:e-?\\d+)?|\\d+e-?\\d+|\\.\\."
          + "|(?:\\.\\s*)?(?:\\w+|(?:`_*`)+)|<>|<=|>=|=~|->|:=|<<|>>|\\S)");
  private static final Map<String, String> CLOSERS =
      Map.of("(", ")", "[", "]", "{", "}", "CASE", "END");

  /** The query must be one that Kuzu can parse. */
  static List<Token> of(Cypher query) {
    return read(query, NEXT.matcher(query.code()), ";");
  }

  private static List<Token> read(Cypher query, Matcher next, String closer) {
    List<Token> tokens = new ArrayList<>();
    while (next.find()) {
      String kind = next.group(1).toUpperCase(Locale.ROOT).replaceAll("\\s+", " ");
      if (kind.equals(closer)) {
        break;
      }
      int start = next.start();
      // An alias may be a word such as limit.
      if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).is("AS")) {
        kind = "NAME";
      }
      String ends = CLOSERS.get(kind);
      List<Token> inside = ends == null ? List.of() : read(query, next, ends);
      tokens.add(new Token(kind, query.text().substring(start, next.end()), inside));
    }
    return tokens;
  }

  boolean is(String... kinds) {
    return Arrays.asList(kinds).contains(kind);
  }

  boolean isString() {
    return text.strip().startsWith("'") || text.strip().startsWith("\"");
  }

  boolean isName() {
    return !isString() && !is("CASE") && kind.matches("(?U)[\\w`&&\\D].*");
  }

  boolean isLiteral() {
    return isString() || kind.matches("\\d*\\.?\\d+");
  }

  boolean isListOfLiterals() {
    return is("[") && inside.stream().allMatch(item -> item.isLiteral() || item.is(","));
  }

  String name() {
    return text.strip();
  }

  static String typed(List<Token> tokens) {
    return tokens.stream().map(Token::text).collect(joining()).strip();
  }

  /** The same for two spellings that differ in spaces and the case of their words alone. */
  static String canonical(List<Token> tokens) {
    return tokens.stream()
        .map(token -> token.kind.contains("`")
            ? token.text.strip()
            : token.kind + "(" + canonical(token.inside) + ")")
        .collect(joining(" "));
  }

  /** The place of the first token of one of these kinds, or else the number of tokens. */
  static int find(List<Token> tokens, String... kinds) {
    int at = 0;
    while (at < tokens.size() && !tokens.get(at).is(kinds)) {
      at++;
    }
    return at;
  }

  static boolean has(List<Token> tokens, String... kinds) {
    return find(tokens, kinds) < tokens.size();
  }

  /** What stands between the tokens of these kinds. */
  static List<List<Token>> split(List<Token> tokens, String... kinds) {
    List<List<Token>> parts = new ArrayList<>();
    int from = 0;
    while (from <= tokens.size()) {
      int to = from + find(tokens.subList(from, tokens.size()), kinds);
      parts.add(tokens.subList(from, to));
      from = to + 1;
    }
    return parts;
  }

  static boolean anywhere(List<Token> tokens, Predicate<List<Token>> startsWith) {
    for (int at = 0; at < tokens.size(); at++) {
      if (startsWith.test(tokens.subList(at, tokens.size()))
          || anywhere(tokens.get(at).inside, startsWith)) {
        return true;
      }
    }
    return false;
  }
}
