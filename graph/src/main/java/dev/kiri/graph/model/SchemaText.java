package dev.kiri.graph.model;

import static java.util.stream.Collectors.joining;

import dev.kiri.graph.model.Relationship.Ends;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The schema as Cypher patterns, for a person or an agent who is about to write a query. */
public final class SchemaText {
  private static final int WIDTH = 96;

  private SchemaText() {}

  public static String describe() {
    StringBuilder text = new StringBuilder("""
        // Every node has a unique id. A property is a STRING unless a type is shown.
        // Null means not read or not stated.

        """);
    for (Label<?> label : GraphSchema.LABELS) {
      text.append("// " + label.meaning() + "\n")
          .append(wrap("(:" + label.name() + properties(label.properties()) + ")"));
    }
    text.append("\n");
    for (Relationship<?> relationship : GraphSchema.RELATIONSHIPS) {
      String note = relationship.meaning().isEmpty() ? "" : "\n  // " + relationship.meaning();
      Map<String, String> startsByEnd = relationship.ends().stream()
          .collect(Collectors.groupingBy(
              Ends::to, LinkedHashMap::new, Collectors.mapping(Ends::from, joining("|"))));
      text.append(startsByEnd.entrySet().stream()
          .map(ends -> "(:%s)-[:%s%s]->(:%s)"
              .formatted(
                  ends.getValue(),
                  relationship.name(),
                  properties(relationship.properties()),
                  ends.getKey()))
          .collect(joining("\n", "", note + "\n")));
    }
    return text.toString();
  }

  private static String properties(List<? extends Property<?>> properties) {
    return properties.isEmpty()
        ? ""
        : properties.stream()
            .map(property -> property.name()
                + (property.type() == Property.Type.STRING ? "" : ": " + property.type()))
            .collect(joining(", ", " {", "}"));
  }

  private static String wrap(String line) {
    if (line.length() <= WIDTH) {
      return line + "\n";
    }
    int end = line.lastIndexOf(", ", WIDTH) + 1;
    return line.substring(0, end) + "\n" + wrap("   " + line.substring(end));
  }
}
