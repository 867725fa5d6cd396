package dev.kiri.graph.kuzu;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Spells an expression so that Kuzu gives it the meaning it has in Cypher. Every operand gets
 * brackets, since Kuzu binds IN, CONTAINS and IS NULL tighter than arithmetic.
 *
 * @param computed gives the variable that already holds a part of the expression, if one does
 */
record ExpressionRewriter(VariableScope scope, Function<List<Token>, Optional<String>> computed) {
  private static final String[] SEPARATORS = {",", ":", ":=", "|", "WHERE", "AS", "DISTINCT"};
  private static final String[] COMPARISONS = {"=", "<>", "<", "<=", ">", ">="};
  private static final String[] PREDICATES = {
    "IN", "CONTAINS", "STARTS WITH", "ENDS WITH", "=~", "IS NULL", "IS NOT NULL"
  };
  private static final String[] TEXT_FUNCTIONS = {
    "SUBSTR", "LPAD", "RPAD", "SPLIT_PART", "REGEXP_REPLACE", "REGEXP_EXTRACT"
  };
  private static final Pattern SIMPLE_LAMBDA =
      Pattern.compile("x( property)?|\\w+ \\(x\\)|x( property)? (IS (NOT )?NULL|(=|<>) empty"
          + "|([-*/%=<>~]+|IN|CONTAINS|\\w+ WITH) literal)");
  private static final Map<String, String> REFUSED_FUNCTIONS = Map.of(
      "COUNT_IF", "count_if() counts no rows in Kuzu; write count(CASE WHEN test THEN 1 END)",
      "SUBSTRING",
          "substring() counts from 0 in Cypher and from 1 in Kuzu; write left(text, length), or"
              + " substr(text, start, length), which counts from 1",
      "SINGLE", "single() overlooks nulls in Kuzu; write size(list_filter(list, x -> test)) = 1",
      "LABELS", "labels() gives no list in Kuzu; a node has one label, so write label(n)",
      "KEYS", "keys() lists null properties too in Kuzu; return the node, which leaves them out");

  ExpressionRewriter(VariableScope scope) {
    this(scope, tokens -> Optional.empty());
  }

  String rewrite(List<Token> tokens) {
    return tokens.isEmpty() ? "" : computed.apply(tokens).orElseGet(() -> logic(tokens));
  }

  /**
   * Makes each test a comparison with true, since Kuzu keeps the wrong rows for most others. An
   * equality stays bare for speed, but only one may become a join: by two keys, nulls lose rows.
   */
  String filter(List<Token> tokens, boolean mayJoin) {
    List<String> tests = new ArrayList<>();
    boolean joined = !mayJoin;
    for (List<Token> test : conjuncts(tokens)) {
      List<List<Token>> sides = Token.split(test, "=");
      boolean equality = sides.size() == 2 && Token.find(test, "OR", "XOR", "NOT") == test.size();
      boolean joins = equality && sides.stream().noneMatch(ExpressionRewriter::isLiteral);
      tests.add(operand(test) + (equality && !(joins && joined) ? "" : " = true"));
      joined |= joins;
    }
    return String.join(" AND ", tests);
  }

  static List<List<Token>> conjuncts(List<Token> tokens) {
    return Token.find(tokens, "OR", "XOR") < tokens.size()
        ? List.of(tokens)
        : Token.split(tokens, "AND");
  }

  private String logic(List<Token> tokens) {
    int separator = Token.find(tokens, SEPARATORS);
    if (separator < tokens.size()) {
      return separated(tokens, separator);
    }
    if (tokens.size() > 2 && tokens.get(1).is("->")) {
      return lambda(tokens.subList(0, 1), after(tokens, 1));
    }
    for (String operator : List.of("OR", "XOR", "AND")) {
      if (Token.find(tokens, operator) < tokens.size()) {
        return Token.split(tokens, operator).stream()
            .map(this::operand)
            .collect(joining(" " + operator + " "));
      }
    }
    if (tokens.get(0).is("NOT")) {
      return "NOT " + operand(after(tokens, 0));
    }
    return MatchRewriter.isPattern(tokens)
        ? "EXISTS " + MatchRewriter.subquery(scope, tokens)
        : comparison(tokens);
  }

  /** Arguments and list items. A loop for commas, since a list can have thousands. */
  private String separated(List<Token> tokens, int at) {
    if (Token.find(tokens, ",") < tokens.size()) {
      return Token.split(tokens, ",").stream().map(this::rewrite).collect(joining(", "));
    }
    List<Token> rest = after(tokens, at);
    String right = tokens.get(at).is("AS") ? Token.typed(rest) : rewrite(rest);
    return (rewrite(tokens.subList(0, at)) + " " + tokens.get(at).kind() + " " + right).strip();
  }

  private String comparison(List<Token> tokens) {
    int at = Token.find(tokens, COMPARISONS);
    if (at < tokens.size()) {
      return operand(tokens.subList(0, at)) + " " + tokens.get(at).kind() + " "
          + operand(after(tokens, at));
    }
    at = 1 + Token.find(after(tokens, 0), PREDICATES);
    if (at < tokens.size()) {
      return predicate(operand(tokens.subList(0, at)), tokens.get(at).kind(), after(tokens, at));
    }
    List<List<Token>> terms = Token.split(tokens, "+");
    return terms.size() > 1 ? sum(terms) : chain(tokens);
  }

  private String predicate(String left, String operator, List<Token> right) {
    if (right.isEmpty()) {
      return left + " " + operator;
    }
    String value = operand(right);
    String plain = left + " " + operator + " " + value;
    // In Kuzu no text contains the empty one.
    if (operator.equals("CONTAINS") && (!isLiteral(right) || Token.typed(right).length() == 2)) {
      return "(%s OR %s STARTS WITH %s)".formatted(plain, left, value);
    }
    if (!operator.equals("IN")) {
      return plain;
    }
    // Kuzu's IN takes a null item for some value, and is null for a null in the empty list.
    if (right.size() > 1 || !right.get(0).is("[")) {
      String known = "list_filter(%s, _kiri -> _kiri IS NOT NULL)".formatted(value);
      return scope.holds(Token.typed(right), VariableScope.Kind.NON_NULL_VALUE)
          ? "(%s AND size(%s) > 0)".formatted(plain, value)
          : "((%1$s IN %2$s AND size(%2$s) > 0) OR (size(%2$s) < size(%3$s) AND NULL))"
              .formatted(left, known, value);
    }
    if (right.get(0).inside().isEmpty()) {
      return "false";
    }
    return right.get(0).isListOfLiterals()
        ? plain
        : Token.split(right.get(0).inside(), ",").stream()
            .map(item -> left + " = " + operand(item))
            .collect(joining(" OR ", "(", ")"));
  }

  /** Kuzu adds a null to a text as if it were empty. */
  private String sum(List<List<Token>> terms) {
    String sum = terms.stream().map(this::operand).collect(joining(" + "));
    String unknown = terms.stream()
        .filter(term -> !isLiteral(term))
        .map(term -> operand(term) + " IS NOT NULL")
        .collect(joining(" AND "));
    return unknown.isEmpty() ? sum : "CASE WHEN (%s) = true THEN %s END".formatted(unknown, sum);
  }

  /** Values, with their properties and the signs between them. */
  private String chain(List<Token> tokens) {
    List<String> parts = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      List<Token> pair = tokens.subList(at, Math.min(at + 2, tokens.size()));
      Token next = pair.get(pair.size() - 1);
      if (at > 0 && token.is("[")) {
        throw new UsageException("list[n] counts from 0 in Cypher and from 1 in Kuzu; write"
            + " list_extract(list, n) or list_slice(list, from, to), which count from 1");
      }
      Optional<String> variable = computed.apply(pair);
      if (variable.isPresent() || (token.isName() && next.is("(", "{"))) {
        parts.add(variable.orElseGet(() -> call(token, next)));
        at++;
      } else {
        parts.add(computed.apply(List.of(token)).orElseGet(() -> value(token)));
      }
    }
    return String.join(" ", parts);
  }

  private String value(Token token) {
    return switch (token.kind()) {
      case "(" -> "(" + rewrite(token.inside()) + ")";
      case "[" -> "[" + rewrite(token.inside()) + "]";
      case "{" -> "{" + rewrite(token.inside()) + "}";
      case "CASE" -> choice(token.inside());
      default -> token.text().strip();
    };
  }

  private String call(Token function, Token arguments) {
    List<Token> inside = arguments.inside();
    String refusal = REFUSED_FUNCTIONS.get(function.kind());
    if (refusal != null) {
      throw new UsageException(refusal);
    }
    if (arguments.is("{")) {
      return function.kind() + " " + MatchRewriter.subquery(scope, after(inside, 0));
    }
    if (function.is("ANY", "ALL", "NONE")) {
      return quantifier(function.kind(), inside);
    }
    if (function.is(TEXT_FUNCTIONS) && Token.split(inside, ",").size() > 2) {
      return withoutNull(function, inside);
    }
    return function.text().strip() + "(" + rewrite(inside) + ")";
  }

  /** After a null, a function of three arguments can give null for later rows too. */
  private String withoutNull(Token function, List<Token> arguments) {
    int comma = Token.find(arguments, ",");
    String text = operand(arguments.subList(0, comma));
    return "CASE WHEN (%1$s IS NOT NULL) = true THEN %2$s(coalesce(%1$s, ''), %3$s) END"
        .formatted(text, function.name(), rewrite(after(arguments, comma)));
  }

  /** Kuzu takes an item whose test is null for one that fails it. */
  private String quantifier(String name, List<Token> inside) {
    int where = Token.find(inside, "WHERE");
    List<Token> list = inside.subList(2, where);
    List<Token> test = after(inside, where);
    if (list.size() == 1 && list.get(0).is("[") && !list.get(0).inside().isEmpty()) {
      String spelt = Token.split(list.get(0).inside(), ",").stream()
          .map(item -> with(inside.get(0), operand(item)).operand(test))
          .collect(joining(name.equals("ALL") ? " AND " : " OR ", "(", ")"));
      return name.equals("NONE") ? "(NOT " + spelt + ")" : spelt;
    }
    // Kuzu gets NOT wrong in a lambda, so the two outcomes change places.
    boolean negated = test.get(0).is("NOT");
    String results = "list_transform(%s, %s)"
        .formatted(operand(list), lambda(inside.subList(0, 1), negated ? after(test, 0) : test));
    String known = "list_filter(%s, _kiri -> _kiri IS NOT NULL)".formatted(results);
    String passes = "list_contains(%s, %s)".formatted(known, !negated);
    String fails = "list_contains(%s, %s)".formatted(known, negated);
    String doubt =
        "(size(list_filter(%s, _kiri -> _kiri IS NULL)) > 0 AND NULL)".formatted(results);
    return switch (name) {
      case "ANY" -> "(%s OR %s)".formatted(passes, doubt);
      case "NONE" -> "(NOT (%s OR %s))".formatted(passes, doubt);
      default -> "(NOT (%s OR %s))".formatted(fails, doubt);
    };
  }

  private ExpressionRewriter with(Token variable, String value) {
    return new ExpressionRewriter(
        scope,
        part -> part.size() == 1 && part.get(0).name().equals(variable.name())
            ? Optional.of(value)
            : computed.apply(part));
  }

  /** Kuzu gets more than one step wrong in a lambda, and mixes up rows if it reads a variable. */
  private static String lambda(List<Token> parameter, List<Token> body) {
    String own = Token.typed(parameter);
    String shape = body.stream().map(token -> shapeOf(token, own)).collect(joining(" "));
    if (!SIMPLE_LAMBDA.matcher(shape).matches()) {
      throw new UsageException(
          "on the items of a list, Kuzu gets only one step right, such as x.pii or x.name = 'id';"
              + " for more, write UNWIND list AS x, and use x in the next WITH or RETURN");
    }
    return own + " -> " + Token.typed(body);
  }

  private static String shapeOf(Token token, String parameter) {
    if (token.isLiteral() || token.isListOfLiterals()) {
      return token.name().length() == 2 && token.isString() ? "empty" : "literal";
    }
    if (token.name().equals(parameter)) {
      return "x";
    }
    if (token.is("(") && Token.typed(token.inside()).equals(parameter)) {
      return "(x)";
    }
    return token.kind().startsWith(".") ? "property" : token.kind();
  }

  /** Kuzu picks the wrong rows for a WHEN that is no comparison, and lets null equal null. */
  private String choice(List<Token> inside) {
    List<List<Token>> halves = Token.split(inside, "ELSE");
    List<List<Token>> parts = Token.split(halves.get(0), "WHEN", "THEN");
    String subject = parts.get(0).isEmpty() ? "true" : operand(parts.get(0));
    StringBuilder text = new StringBuilder("CASE");
    List<List<Token>> results = new ArrayList<>(halves.subList(1, halves.size()));
    for (int at = 1; at < parts.size(); at += 2) {
      results.add(parts.get(at + 1));
      text.append(" WHEN %s = %s THEN %s"
          .formatted(operand(parts.get(at)), subject, rewrite(parts.get(at + 1))));
    }
    // Every result is cast to the type of the last THEN, which would round 0.5 beside 1.
    if (results.size() > 1 && results.stream().noneMatch(result -> result.get(0).isString())) {
      text.append(results.stream()
          .map(this::rewrite)
          .collect(joining(", ", " WHEN false THEN coalesce(", ")")));
    }
    return text + (halves.size() > 1 ? " ELSE " + rewrite(halves.get(1)) : "") + " END";
  }

  private String operand(List<Token> tokens) {
    return "(" + rewrite(tokens) + ")";
  }

  static boolean isLiteral(List<Token> tokens) {
    return tokens.size() == 1 && (tokens.get(0).isLiteral() || tokens.get(0).is("TRUE", "FALSE"));
  }

  private static List<Token> after(List<Token> tokens, int at) {
    return tokens.subList(at + 1, tokens.size());
  }
}
