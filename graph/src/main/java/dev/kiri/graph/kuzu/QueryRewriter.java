package dev.kiri.graph.kuzu;

import dev.kiri.contracts.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Spells a query so that Kuzu answers it as Neo4j does, or refuses it and says what to write. Each
 * rule here answers a disagreement that DifferentialTest shows without it.
 */
final class QueryRewriter {
  private static final String[] CLAUSES = {
    "MATCH", "OPTIONAL MATCH", "WITH", "UNWIND", "RETURN", "CALL", "UNION", "UNION ALL"
  };

  private QueryRewriter() {}

  static String rewrite(List<Token> tokens) {
    return Cypher.unescaped(spell(tokens, new VariableScope(false)));
  }

  /**
   * A spelling to compile and never run. Kuzu converts text that it compares with another type, but
   * turns down the same two values in a coalesce, so this has one for each comparison.
   */
  static String typeCheck(List<Token> tokens) {
    return spell(tokens, new VariableScope(true));
  }

  private static String spell(List<Token> tokens, VariableScope scope) {
    List<List<Token>> bodies = Token.split(tokens, CLAUSES);
    List<String> clauses = new ArrayList<>(List.of(Token.typed(bodies.get(0))));
    Map<String, Integer> places = new HashMap<>();
    int at = bodies.get(0).size();
    for (List<Token> body : bodies.subList(1, bodies.size())) {
      String keyword = tokens.get(at).kind();
      switch (keyword) {
        case "MATCH" -> clauses.add(new MatchRewriter(scope).match(body));
        case "OPTIONAL MATCH" -> clauses.add(new MatchRewriter(scope).optionalMatch(body));
        case "WITH" -> {
          ProjectionRewriter projection = new ProjectionRewriter(scope);
          clauses.add(projection.rewrite(keyword, body));
          scope = projection.scopeAfter(body);
        }
        case "RETURN" -> {
          requireSamePlaces(ProjectionRewriter.columnNames(body), places);
          clauses.add(new ProjectionRewriter(scope).rewrite(keyword, body));
          scope = scope.emptied();
        }
        case "UNWIND" -> {
          clauses.add("UNWIND " + new ExpressionRewriter(scope).rewrite(body));
          scope.declare(body.get(body.size() - 1).name(), VariableScope.Kind.VALUE);
        }
        default -> clauses.add(keyword + " " + Token.typed(body));
      }
      at += 1 + body.size();
    }
    return String.join(" ", clauses).strip();
  }

  private static void requireSamePlaces(List<String> columns, Map<String, Integer> places) {
    for (String column : columns) {
      if (places.computeIfAbsent(column, columns::indexOf) != columns.indexOf(column)) {
        throw new UsageException(
            "Kuzu pairs the columns of a UNION by place; return them in the same order in each part");
      }
    }
  }
}
