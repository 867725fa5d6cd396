package dev.kiri.graph.csv;

import static java.util.stream.Collectors.joining;

import dev.kiri.graph.model.Relationship.Ends;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The statements that make Kuzu's tables and fill them from CSV files with a header line. */
public final class LoadScript {
  /** A parallel read refuses line breaks in a cell, and detection can guess the quoting wrong. */
  private static final String DIALECT =
      "(header=true, parallel=false, auto_detect=false, delim=',', quote='\"', escape='\"')";

  private LoadScript() {}

  public static String createNodes(String label, List<CsvColumn> headings, String key) {
    return "CREATE NODE TABLE %s(%s, PRIMARY KEY (%s))"
        .formatted(quoted(label), list(headings, LoadScript::declared), quoted(key));
  }

  static String createEdges(String relationship, List<Ends> ends, List<CsvColumn> properties) {
    Stream<String> parts = Stream.concat(
        ends.stream().map(pair -> "FROM %s TO %s".formatted(pair.from(), pair.to())),
        properties.stream().map(LoadScript::declared));
    return "CREATE REL TABLE %s(%s)".formatted(relationship, parts.collect(joining(", ")));
  }

  /** Drops the apostrophe that {@link Cells#store} may have put before a text. */
  public static String copy(String table, List<CsvColumn> headings, String file) {
    return "COPY %s FROM (LOAD WITH HEADERS (%s) FROM '%s' %s RETURN %s)"
        .formatted(
            quoted(table),
            list(headings, LoadScript::declared),
            file.replace("\\", "\\\\").replace("'", "\\'"),
            DIALECT,
            list(headings, LoadScript::restored));
  }

  static String copyEdges(String relationship, Ends ends, List<CsvColumn> headings, String file) {
    return copy(relationship, headings, file)
        + " (from='%s', to='%s')".formatted(ends.from(), ends.to());
  }

  private static String declared(CsvColumn heading) {
    return quoted(heading.name()) + " " + heading.type();
  }

  private static String restored(CsvColumn heading) {
    String column = quoted(heading.name());
    return heading.isText() ? "regexp_replace(%s, \"^'\", '')".formatted(column) : column;
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static String list(List<CsvColumn> headings, Function<CsvColumn, String> part) {
    return headings.stream().map(part).collect(joining(", "));
  }
}
