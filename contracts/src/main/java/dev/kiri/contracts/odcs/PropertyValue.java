package dev.kiri.contracts.odcs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.contracts.yaml.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One value of a custom property that kiri has no name for, however deep it stands.
 *
 * @param path the keys that lead to it, outermost first
 */
record PropertyValue(List<String> path, Field value) {
  static List<PropertyValue> within(Field field) {
    List<PropertyValue> statements = new ArrayList<>();
    gather(List.of(field.name()), field, statements);
    return statements;
  }

  private static void gather(List<String> path, Field field, List<PropertyValue> statements) {
    Field name = field.get("property").or(field.get("name")).or(field.get("key"));
    if (name.isText() && field.keys().contains("value")) {
      gather(under(path, requireNonNullElse(name.text(), "")), field.get("value"), statements);
    } else if (field.isMap()) {
      field.entries().forEach(entry -> gather(under(path, entry.name()), entry, statements));
    } else if (field.isList()) {
      field.items().forEach(item -> gather(path, item, statements));
    } else if (field.isText() && field.text() != null) {
      statements.add(new PropertyValue(path, field));
    }
  }

  private static List<String> under(List<String> path, String key) {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }

  boolean flagsPii() {
    return new PiiMarks(Governance.DEFAULT).flags(String.join(" ", path), text());
  }

  String key() {
    return path.get(path.size() - 1);
  }

  String text() {
    return requireNonNull(value.text());
  }
}
