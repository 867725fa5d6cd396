package dev.kiri.graph.kuzu;

import dev.kiri.contracts.UsageException;
import dev.kiri.graph.model.GraphSchema;
import dev.kiri.graph.model.Label;
import dev.kiri.graph.model.Relationship;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The label under which a table's rows are nodes.
 *
 * @param key the property that tells nodes apart
 */
public record CopiedLabel(String name, List<Field> fields, String key) {
  /** The property that numbers the rows from 1, and the key where there is no other. */
  public static final String ROW_NUMBER = "_row";

  /** A property, with its type as Kuzu spells it. */
  public record Field(String name, String type) {}

  private static final Pattern LABEL = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");
  private static final Pattern TYPE = Pattern.compile("[A-Z0-9]+(\\([0-9]+, [0-9]+\\))?");
  private static final Pattern NO_PROPERTY = Pattern.compile(
      "(?is).*[`\\p{Cc}].*|\\*|_(row|id|label|src|dst|direction|length|nodes|rels)");

  public CopiedLabel {
    requireFree(name);
    for (Field field : fields) {
      requireProperty(field.name());
      if (!TYPE.matcher(field.type()).matches()) {
        throw new UsageException("'%s' is no type".formatted(field.type()));
      }
    }
    if (!key.equals(ROW_NUMBER)) {
      requireProperty(key);
    }
  }

  /** Refuses what is no plain name, and the graph's own names. Kuzu ignores their case. */
  public static void requireFree(String label) {
    if (!LABEL.matcher(label).matches()) {
      throw new UsageException(
          "'%s' cannot be a label: use a letter and then up to 63 letters, digits or _"
              .formatted(label));
    }
    if (Stream.concat(
            GraphSchema.LABELS.stream().map(Label::name),
            GraphSchema.RELATIONSHIPS.stream().map(Relationship::name))
        .anyMatch(label::equalsIgnoreCase)) {
      throw new UsageException(
          "'%s' is one of the graph's own names; choose another label".formatted(label));
    }
  }

  /** The statements that make the label and fill it from a CSV file without a header. */
  List<String> load(Path csv) {
    List<Field> all = Stream.concat(Stream.of(new Field(ROW_NUMBER, "INT64")), fields.stream())
        .toList();
    StringJoiner declared = new StringJoiner(", ");
    StringJoiner cells = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    for (int at = 0; at < all.size(); at++) {
      Field field = all.get(at);
      declared.add("`%s` %s".formatted(field.name(), field.type()));
      cells.add("c" + at + " " + field.type());
      values.add(
          field.type().equals("STRING") ? "regexp_replace(c" + at + ", \"^'\", '')" : "c" + at);
    }
    return List.of(
        "CREATE NODE TABLE `%s`(%s, PRIMARY KEY (`%s`))".formatted(name, declared, key),
        "COPY `%s` FROM (LOAD WITH HEADERS (%s) FROM '%s' %s RETURN %s)"
            .formatted(
                name,
                cells,
                csv.toString().replace("\\", "\\\\").replace("'", "\\'"),
                "(header=false, parallel=false, auto_detect=false, delim=',', quote='\"', escape='\"')",
                values));
  }

  private static void requireProperty(String property) {
    if (NO_PROPERTY.matcher(property).matches()) {
      throw new UsageException(
          "'%s' cannot be a property's name; give it another with --columns COLUMN=NAME"
              .formatted(property));
    }
  }
}
