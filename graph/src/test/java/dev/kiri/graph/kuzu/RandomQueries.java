package dev.kiri.graph.kuzu;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Seeded queries of the shapes that people and agents write. In a template, {@code <text>} and its
 * like stand for an expression, and {@code «this¦that»} is Kuzu's spelling and then Neo4j's.
 */
final class RandomQueries {
  /** One question in both spellings. */
  record Query(String kuzu, String neo4j, boolean ordered) {}

  /** The type is a label, a relationship, or text, number, flag or list. */
  private record Variable(String name, String type) {}

  private record Edge(String from, String name, String to) {}

  private static final List<Edge> EDGES = List.of(
      new Edge("Schema", "HAS_ASSET", "Asset"),
      new Edge("Asset", "HAS_ATTRIBUTE", "Attribute"),
      new Edge("Asset", "HAS_ATTRIBUTE", "Attribute"),
      new Edge("Asset", "HAS_PRIMARY_KEY", "Attribute"),
      new Edge("Asset", "FLOWS_TO", "Asset"),
      new Edge("Asset", "REFERENCES", "Asset"),
      new Edge("Attribute", "FLOWS_TO", "Attribute"),
      new Edge("Asset", "OWNED_BY", "Owner"),
      new Edge("Asset", "TAGGED_WITH", "Tag"),
      new Edge("Attribute", "TAGGED_WITH", "Tag"),
      new Edge("Asset", "HAS_FINDING", "Finding"));

  private static final Map<String, List<String>> PROPERTIES = Map.ofEntries(
      Map.entry("Schema text", List.of("id", "name", "description")),
      Map.entry("Schema flag", List.of("tags_read")),
      Map.entry("Asset text", List.of("id", "name", "schema", "layer", "description", "domain")),
      Map.entry("Asset number", List.of("reads", "class_rank", "readers")),
      Map.entry("Asset flag", List.of("pii", "live")),
      Map.entry("Attribute text", List.of("id", "name", "description")),
      Map.entry("Attribute number", List.of("position", "class_rank")),
      Map.entry("Attribute flag", List.of("pii", "nullable")),
      Map.entry("Owner text", List.of("id", "name")),
      Map.entry("Tag text", List.of("key", "value")),
      Map.entry("Finding text", List.of("kind")),
      Map.entry("Finding flag", List.of("drift")),
      Map.entry("FLOWS_TO flag", List.of("declared", "observed")),
      Map.entry("HAS_PRIMARY_KEY number", List.of("position")));

  private static final Map<String, List<String>> TEMPLATES = Map.of(
      "text",
      List.of(
          "coalesce(<text>, <word>)",
          "coalesce(<text>, <text>)",
          "toLower(<text>)",
          "toUpper(<text>)",
          "trim(<text>)",
          "left(<text>, 2)",
          "substring(<text>, <digit>, 3)",
          "substring(<text>, 4)",
          "(<text> + '.' + <text>)",
          "CASE WHEN <flag> THEN <word> ELSE <word> END",
          "CASE WHEN <flag> THEN <text> END",
          "CASE WHEN <flag> THEN <word> WHEN <flag> THEN <text> ELSE <text> END",
          "CASE <text> WHEN 'gold' THEN 'first' WHEN <word> THEN 'second' ELSE <text> END"),
      "number",
      List.of(
          "coalesce(<number>, 0)",
          "size(<text>)",
          "(<number> + <number>)",
          "(<number> * 2 - 1)",
          "(<number> / 2)",
          "(<number> % 2)",
          "CASE WHEN <flag> THEN 1 ELSE 0 END",
          "CASE WHEN <flag> THEN <number> ELSE <number> END",
          "CASE <flag> WHEN true THEN 1 WHEN false THEN 2 END",
          "CASE WHEN <flag> THEN <number> ELSE 0.5 END",
          "COUNT { <subquery> }"),
      "flag",
      List.of(
          "<text> = <word>",
          "<text> <> <word>",
          "<text> = <text>",
          "<text> < <word>",
          "<text> IS NULL",
          "<text> IS NOT NULL",
          "<number> IS NULL",
          "<text> CONTAINS 'l'",
          "<text> STARTS WITH <word>",
          "<text> ENDS WITH 'd'",
          "<text> =~ '(?i).*e.*'",
          "<text> IN [<word>, <word>]",
          "<number> IN [1, 2]",
          "<number> > <digit>",
          "<number> = <digit>",
          "<number> <= <number>",
          "<number> > 1.5",
          "<text> CONTAINS <text>",
          "<text> IN [<text>, 'gold']",
          "any(x IN ['l', 'id'] WHERE <text> CONTAINS x)",
          "all(x IN [<text>, <text>] WHERE x <> 'gold')",
          "<node> <> <node>",
          "(<flag>) = false",
          "coalesce(<flag>, false)",
          "NOT <flag>",
          "NOT (<flag>)",
          "<flag> AND <flag>",
          "<flag> AND <flag>",
          "(<flag> OR <flag>)",
          "(<flag> OR <flag>)",
          "(<flag> XOR <flag>)",
          "EXISTS { <subquery> }",
          "NOT EXISTS { <subquery> }"),
      "total",
      List.of(
          "count(*)",
          "count(*)",
          "count(<node>)",
          "count(<text>)",
          "count(DISTINCT <node>)",
          "count(DISTINCT <text>)",
          "sum(<number>)",
          "sum(DISTINCT <number>)",
          "sum(CASE WHEN <flag> THEN 1 ELSE 0 END)",
          "count(CASE WHEN <flag> THEN 1 END)",
          "min(<number>)",
          "max(<number>)",
          "avg(<number>)",
          "size(collect(<text>))",
          "100 * count(<text>) / (count(*) + 1)"));

  private static final List<String> LIST_TESTS = List.of(
      "'gold' IN %s",
      "any(x IN %s WHERE toLower(x) STARTS WITH 'e' OR x = 'id')",
      "any(x IN %s WHERE x STARTS WITH 'c')",
      "all(x IN %s WHERE x IN ['gold', 'id', ''])",
      "none(x IN %s WHERE x = 'gold')");

  private static final Pattern HOLE =
      Pattern.compile("<(text|number|flag|word|digit|node|subquery)>");
  private static final Pattern SPELLINGS = Pattern.compile("«([^¦]*)¦([^»]*)»");

  private final Random random;
  private List<Variable> scope = new ArrayList<>();
  private int names;
  private boolean ordered;

  private RandomQueries(long seed) {
    // Neighbouring seeds would start alike.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  static Query of(long seed) {
    RandomQueries writer = new RandomQueries(seed);
    return spelt(writer.query(), writer.ordered);
  }

  static Query spelt(String text, boolean ordered) {
    return new Query(
        SPELLINGS.matcher(text).replaceAll("$1"),
        SPELLINGS.matcher(text).replaceAll("$2"),
        ordered);
  }

  private String query() {
    String text = match("MATCH ") + more();
    if (chance(4)) {
      // A join by value, with no edge between its sides.
      String key = expression("text", 0);
      String other = declare("Schema");
      text += " MATCH (%1$s:Schema) WHERE %2$s AND %1$s.description = %3$s"
          .formatted(other, "(" + expression("flag", 1) + ")", key);
    }
    if (chance(25)) {
      text += with() + (nodes().isEmpty() ? "" : more());
    }
    return text + result();
  }

  private String more() {
    String text = "";
    for (int clause = 0; clause < 2 && chance(30); clause++) {
      text += match(chance(70) ? " OPTIONAL MATCH " : " MATCH ");
    }
    return chance(4) ? text + " UNWIND [1, 2, null] AS " + declare("number") : text;
  }

  private String match(String keyword) {
    boolean first = nodes().isEmpty();
    String text = keyword + pattern(first ? random.nextInt(3) : 1 + random.nextInt(5) / 4);
    if (chance(7)) {
      text += ", " + pattern(1);
    }
    return chance(40) ? text + " WHERE " + expression("flag", 2) : text;
  }

  private String pattern(int hops) {
    Variable at;
    String text;
    if (nodes().isEmpty()) {
      at = variable(pick(List.of("Asset", "Asset", "Asset", "Attribute", "Schema", "Owner")));
      text = node(at, true);
    } else {
      at = pick(nodes());
      text = "(" + at.name() + ")";
    }
    for (int hop = 0; hop < hops; hop++) {
      String label = at.type();
      Edge edge = pick(EDGES.stream()
          .filter(it -> it.from().equals(label) || it.to().equals(label))
          .toList());
      boolean loops = edge.from().equals(edge.to());
      boolean forward = loops ? chance(60) : edge.from().equals(label);
      String inside = ":" + edge.name();
      boolean directed = true;
      if (loops && chance(35)) {
        inside += pick(
            edge.name().equals("FLOWS_TO")
                ? List.of("*", "*1..3", "*0..2", "*2..")
                : List.of("*1..3", "*2"));
      } else {
        inside = chance(20) ? declare(edge.name()) + inside : inside;
        directed = chance(93);
      }
      text += (directed && !forward ? "<-[" : "-[") + inside + (directed && forward ? "]->" : "]-");
      String next = forward ? edge.to() : edge.from();
      List<Variable> known =
          nodes().stream().filter(it -> it.type().equals(next)).toList();
      if (!known.isEmpty() && chance(4)) {
        at = pick(known);
        text += "(" + at.name() + ")";
      } else {
        at = variable(next);
        text += node(at, chance(75));
      }
    }
    return text;
  }

  private String node(Variable node, boolean labelled) {
    String filter = "";
    if (chance(8)) {
      filter = node.type().startsWith("A") && chance(50)
          ? " {pii: true}"
          : " {id: '%s%d'}".formatted(node.type(), random.nextInt(4));
    }
    return "(" + node.name() + (labelled ? ":" + node.type() : "") + filter + ")";
  }

  private String with() {
    List<Variable> kept = new ArrayList<>();
    List<String> items = new ArrayList<>();
    Variable node = pick(nodes());
    if (chance(80)) {
      kept.add(node);
      items.add(node.name());
    }
    boolean groups = chance(60);
    for (int count = random.nextInt(3) + (kept.isEmpty() ? 1 : 0); count > 0; count--) {
      String type = groups ? pick(List.of("number", "number", "list")) : scalar();
      String value = type.equals("list")
          ? fill(chance(50) ? "collect(<text>)" : "collect(DISTINCT <text>)", 0)
          : groups ? fill(pick(TEMPLATES.get("total").subList(0, 12)), 0) : expression(type, 1);
      kept.add(new Variable("v" + names++, type));
      items.add(value + " AS " + kept.get(kept.size() - 1).name());
    }
    scope = kept;
    String text = " WITH " + (!groups && chance(30) ? "DISTINCT " : "") + String.join(", ", items);
    if (chance(20)) {
      text += kept.stream()
              .filter(it -> !it.type().equals("list"))
              .map(it -> (isNode(it) ? it.name() + ".id" : it.name()) + direction())
              .collect(joining(", ", " ORDER BY ", ""))
              .replaceFirst(" ORDER BY $", "")
          + " LIMIT 5";
    }
    return chance(40) ? text + " WHERE " + expression("flag", 1) : text;
  }

  private String result() {
    List<String> items = new ArrayList<>();
    boolean groups = chance(45);
    boolean sortable = true;
    for (int count = random.nextInt(3) + (groups ? 0 : 1); count > 0; count--) {
      List<Variable> whole =
          scope.stream().filter(it -> isNode(it) || it.type().equals("list")).toList();
      if (chance(8) && !whole.isEmpty() && !groups) {
        items.add(pick(whole).name());
        sortable = false;
      } else {
        items.add(expression(scalar(), chance(15) ? 2 : 1));
      }
    }
    for (int count = groups ? 1 + random.nextInt(3) : 0; count > 0; count--) {
      boolean collects = chance(15);
      sortable &= !collects;
      items.add(
          random.nextInt(items.size() + 1),
          fill(
              collects
                  ? pick(List.of("collect(<text>)", "collect(DISTINCT <text>)", "min(<text>)"))
                  : pick(TEMPLATES.get("total")),
              0));
    }
    List<String> columns = new ArrayList<>();
    List<String> keys = new ArrayList<>();
    for (String item : items) {
      keys.add("c" + columns.size() + direction());
      columns.add(item + " AS c" + columns.size());
    }
    String text = " RETURN " + (!groups && sortable && chance(20) ? "DISTINCT " : "")
        + String.join(", ", columns);
    ordered = sortable && chance(40);
    return ordered
        ? text + " ORDER BY " + String.join(", ", keys)
            + pick(List.of("", "", " LIMIT 5", " SKIP 2 LIMIT 4", " SKIP 3"))
        : text;
  }

  private String expression(String type, int depth) {
    List<String> leaves = new ArrayList<>();
    for (Variable variable : scope) {
      PROPERTIES
          .getOrDefault(variable.type() + " " + type, List.of())
          .forEach(property -> leaves.add(variable.name() + "." + property));
      if (variable.type().equals(type)) {
        leaves.addAll(List.of(variable.name(), variable.name(), variable.name()));
      } else if (variable.type().equals("list") && !type.equals("text")) {
        leaves.add(
            (type.equals("flag") ? pick(LIST_TESTS) : "size(%s)").formatted(variable.name()));
      } else if (isNode(variable) && type.equals("text") && chance(30)) {
        leaves.add("(labels(%s)[0])".formatted(variable.name()));
      } else if (isNode(variable) && type.equals("flag") && chance(15)) {
        leaves.add(variable.name() + pick(List.of(" IS NULL", " IS NOT NULL")));
      }
    }
    if (depth > 0 && (leaves.isEmpty() || chance(type.equals("flag") ? 75 : 30))) {
      String template = pick(TEMPLATES.get(type));
      if (!template.contains("<subquery>") || !nodes().isEmpty()) {
        return fill(template, depth - 1);
      }
    }
    if (!leaves.isEmpty()) {
      return pick(leaves);
    }
    return switch (type) {
      case "text" -> fill("<word>", 0);
      case "number" -> fill("<digit>", 0);
      default -> fill("<text> = <word>", 0);
    };
  }

  private String fill(String template, int depth) {
    return HOLE.matcher(template).replaceAll(hole -> switch (hole.group(1)) {
      case "word" -> "'" + pick(RandomGraph.TEXTS) + "'";
      case "digit" -> String.valueOf(random.nextInt(4));
      case "node" -> nodes().isEmpty() ? pick(scope).name() : pick(nodes()).name();
      case "subquery" -> subquery(depth);
      default -> expression(hole.group(1), depth);
    });
  }

  private String subquery(int depth) {
    List<Variable> outer = scope;
    scope = new ArrayList<>(outer);
    String text = "MATCH " + pattern(1 + random.nextInt(6) / 5);
    if (chance(70)) {
      scope.removeAll(scope.size() > outer.size() ? outer : List.of());
    }
    text += chance(40) ? " WHERE " + expression("flag", depth) : "";
    scope = outer;
    return text;
  }

  private String scalar() {
    return pick(List.of("text", "text", "text", "number", "flag"));
  }

  private String direction() {
    return chance(35) ? " DESC" : "";
  }

  private String declare(String type) {
    return variable(type).name();
  }

  private Variable variable(String type) {
    Variable variable = new Variable("v" + names++, type);
    scope.add(variable);
    return variable;
  }

  private List<Variable> nodes() {
    return scope.stream().filter(RandomQueries::isNode).toList();
  }

  private static boolean isNode(Variable variable) {
    return variable.type().matches("[A-Z][a-z]+");
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
