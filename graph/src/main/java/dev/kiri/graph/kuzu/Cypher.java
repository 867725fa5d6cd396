package dev.kiri.graph.kuzu;

import dev.kiri.contracts.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's query, known to be one statement that reaches nothing outside the graph. Kuzu's
 * read-only mode alone would let it read and write files and download extensions.
 *
 * @param text with its comments blanked, so that Kuzu cannot find code where this class saw none
 * @param code the same text with the insides of strings and quoted names blanked too
 */
record Cypher(String text, String code) {
  /**
   * A path with no upper bound.
   *
   * @param relationships such as {@code :FLOWS_TO}; empty for any
   */
  record OpenPath(String relationships, boolean directed) {}

  private static final Pattern NOT_CODE = Pattern.compile(
      "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|//[^\\r\\n]*+|/\\*.*?\\*/");
  private static final Pattern READS = Pattern.compile(
      "(?i)\\s*((EXPLAIN|PROFILE)\\s+)?(MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL)\\b");
  private static final Pattern REACHES_OUT = Pattern.compile(
      "(?i)LOAD\\W+(FROM|WITH\\W+HEADERS)"
          + "|(?<![a-z_])CALL\\b(?!\\s+(show_tables|table_info|show_connection|show_functions)\\s*\\()");
  private static final Pattern PATH = Pattern.compile(
      "(?<left><?)\\s*-\\s*\\[[^\\[\\]*:]*(?<types>:[^\\[\\]*{]*)?\\*[a-zA-Z\\s]*+(?:\\(\\w+\\))?\\s*+"
          + "(?<lower>\\d*+)\\s*+(?<dots>\\.\\.)?\\s*+(?<upper>\\d*+)"
          + "(?:[^\\[\\]]|\\[[^\\[\\]]*+\\])*+(?:\\]\\s*-\\s*(?<right>>?))?");

  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|.)");

  /** Kuzu reads the escape for a line break as the letter n, so it gets the character itself. */
  static String unescaped(String query) {
    return replaceNotCode(
        query,
        part -> part.startsWith("`") ? part : ESCAPE.matcher(part).replaceAll(Cypher::character));
  }

  private static String replaceNotCode(String query, UnaryOperator<String> edit) {
    return NOT_CODE
        .matcher(query)
        .replaceAll(match -> Matcher.quoteReplacement(edit.apply(match.group())));
  }

  private static String character(MatchResult escape) {
    String character = escape.group(1) != null
        ? Character.toString(Integer.parseInt(escape.group(1), 16))
        : escape.group().matches(".[btnfr]")
            ? escape.group().translateEscapes()
            : escape.group().substring(1);
    return Matcher.quoteReplacement(character.replaceAll("['\"\\\\]", "\\\\$0"));
  }

  static Cypher screen(String typed) {
    String text =
        replaceNotCode(typed, part -> part.startsWith("/") ? part.replaceAll("[^\\n]", " ") : part);
    String code = replaceNotCode(text, part -> "`" + "_".repeat(part.length() - 2) + "`")
        // Kuzu takes these for plain spaces and dashes, and a pasted query may hold them.
        .replaceAll("[\\p{Z}\\x1C-\\x1F]", " ")
        .replaceAll("[\\u00AD\\u2010-\\u2015\\u2212\\uFE58\\uFE63\\uFF0D]", "-");
    if (code.isBlank()) {
      throw new UsageException("the query is empty");
    }
    if (code.contains("/*")) {
      throw new UsageException("bad Cypher: a comment is never closed");
    }
    if (code.stripTrailing().replaceFirst(";$", "").contains(";")) {
      throw new UsageException("give one statement at a time");
    }
    // Kuzu would run the query without the value, and find nothing.
    if (code.contains("$")) {
      throw new UsageException("a query takes no $parameters; write the value in its place");
    }
    if (!READS.matcher(code).lookingAt()) {
      throw new UsageException(
          "a query only reads the graph: start it with MATCH, OPTIONAL MATCH, WITH, UNWIND or RETURN");
    }
    if (REACHES_OUT.matcher(code).find()) {
      throw new UsageException("a query only reads the graph: LOAD FROM is refused, and so is any"
          + " CALL but show_tables, table_info, show_connection and show_functions");
    }
    return new Cypher(text, code);
  }

  List<OpenPath> openPaths() {
    List<OpenPath> open = new ArrayList<>();
    Matcher path = PATH.matcher(code);
    while (path.find()) {
      if (path.group(path.group("dots") == null ? "lower" : "upper").isEmpty()) {
        open.add(new OpenPath(
            path.group("types") == null
                ? ""
                : text.substring(path.start("types"), path.end("types")).strip(),
            !path.group("left").isEmpty() || ">".equals(path.group("right"))));
      }
    }
    return open;
  }
}
