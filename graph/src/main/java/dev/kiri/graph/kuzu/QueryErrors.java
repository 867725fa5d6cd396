package dev.kiri.graph.kuzu;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.text.Printable;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kuzu's complaints, as one line that says what to do. */
final class QueryErrors {
  private static final Pattern PLACE = Pattern.compile("\\(line: (\\d+), offset: (\\d+)\\)");
  private static final Pattern RESERVED = Pattern.compile("(?i)\\b(table|column)\\b");
  private static final Pattern NO_LABEL = Pattern.compile("Table (.+) does not exist");
  private static final String SEE_SCHEMA = "'kiri graph query --schema' lists what there is";

  private QueryErrors() {}

  static String explain(Cypher query, KuzuException failure, Duration limit) {
    String complaint = failure.complaint();
    if (complaint.startsWith("Interrupted")) {
      return "the query was stopped at its time limit of %,d ms; narrow it, or use SHORTEST in its paths"
          .formatted(limit.toMillis());
    }
    if (complaint.contains("read-only database")) {
      return "a query only reads the graph: change the contracts or pull again instead";
    }
    Matcher place = PLACE.matcher(complaint);
    if (complaint.startsWith("Parser exception") && place.find()) {
      return syntax(query, Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)));
    }
    String reason = failure.reason();
    Matcher label = NO_LABEL.matcher(reason);
    if (label.matches()) {
      return "bad Cypher: there is no label or relationship %s; %s"
          .formatted(label.group(1), SEE_SCHEMA);
    }
    return "bad Cypher: " + reason
        + (reason.startsWith("Cannot find property") ? "; " + SEE_SCHEMA : "");
  }

  private static String syntax(Cypher query, int line, int offset) {
    String rest = query
        .text()
        .lines()
        .skip(line - 1L)
        .findFirst()
        .orElse("")
        .codePoints()
        .skip(offset)
        .mapToObj(Character::toString)
        .collect(joining())
        .strip();
    return "bad Cypher at line %d, column %d, %s%s"
        .formatted(
            line,
            offset + 1,
            rest.isEmpty() ? "where the query ends too soon" : "near: " + Printable.cut(rest, 40),
            RESERVED.matcher(query.code()).find()
                ? "; Table and Column are reserved words, so the labels are Asset and Attribute"
                : "");
  }
}
