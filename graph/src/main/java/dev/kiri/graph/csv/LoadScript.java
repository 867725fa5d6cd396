package dev.kiri.graph.csv;

import static java.util.stream.Collectors.joining;

import dev.kiri.graph.model.Label;
import dev.kiri.graph.model.Property;
import dev.kiri.graph.model.Relationship;
import dev.kiri.graph.model.Relationship.Ends;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The statements that make the graph's tables and fill them from its CSV files. */
final class LoadScript {
  /** A column of a CSV file. */
  record Heading(String name, Property.Type type) {
    private String quoted() {
      return "`" + name.replace("`", "``") + "`";
    }

    private String declared() {
      return quoted() + " " + type;
    }

    private String restored() {
      return type == Property.Type.STRING
          ? "regexp_replace(%s, \"^'\", '')".formatted(quoted())
          : quoted();
    }
  }

  /** A parallel read refuses line breaks in a cell, and detection can guess the quoting wrong. */
  private static final String DIALECT =
      "(header=true, parallel=false, auto_detect=false, delim=',', quote='\"', escape='\"')";

  private LoadScript() {}

  static List<Heading> headings(Label<?> label) {
    return headings(List.of("id"), label.properties());
  }

  static List<Heading> headings(Relationship<?> relationship) {
    return headings(List.of("from", "to"), relationship.properties());
  }

  private static List<Heading> headings(List<String> ids, List<? extends Property<?>> properties) {
    return Stream.concat(
            ids.stream().map(id -> new Heading(id, Property.Type.STRING)),
            properties.stream().map(property -> new Heading(property.name(), property.type())))
        .toList();
  }

  static String create(Label<?> label) {
    return "CREATE NODE TABLE %s(%s, PRIMARY KEY (id))"
        .formatted(label.name(), list(headings(label), Heading::declared));
  }

  static String create(Relationship<?> relationship) {
    Stream<String> ends =
        relationship.ends().stream().map(pair -> "FROM %s TO %s".formatted(pair.from(), pair.to()));
    Stream<String> properties =
        headings(List.of(), relationship.properties()).stream().map(Heading::declared);
    return "CREATE REL TABLE %s(%s)"
        .formatted(relationship.name(), Stream.concat(ends, properties).collect(joining(", ")));
  }

  static String copy(Label<?> label, String file) {
    return copy(label.name(), headings(label), file);
  }

  static String copy(Relationship<?> relationship, Ends ends, String file) {
    return copy(relationship.name(), headings(relationship), file)
        + " (from='%s', to='%s')".formatted(ends.from(), ends.to());
  }

  private static String copy(String table, List<Heading> headings, String file) {
    return "COPY %s FROM (LOAD WITH HEADERS (%s) FROM '%s' %s RETURN %s)"
        .formatted(
            table,
            list(headings, Heading::declared),
            file.replace("\\", "\\\\").replace("'", "\\'"),
            DIALECT,
            list(headings, Heading::restored));
  }

  private static String list(List<Heading> headings, Function<Heading, String> part) {
    return headings.stream().map(part).collect(joining(", "));
  }
}
