package dev.kiri.graph.kuzu;

import dev.kiri.contracts.UsageException;
import dev.kiri.graph.csv.CsvColumn;
import dev.kiri.graph.model.GraphSchema;
import dev.kiri.graph.model.Label;
import dev.kiri.graph.model.Relationship;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The label under which a table's rows are nodes.
 *
 * @param key the property that tells nodes apart
 */
public record CopiedLabel(String name, List<CsvColumn> fields, String key) {
  /** The property that numbers the rows from 1, and the key where there is no other. */
  public static final String ROW_NUMBER = "_row";

  private static final Pattern LABEL = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");
  private static final Pattern TYPE = Pattern.compile("[A-Z0-9]+(\\([0-9]+, [0-9]+\\))?");
  private static final Pattern NO_PROPERTY = Pattern.compile(
      "(?is).*[`\\p{Cc}].*|\\*|_(row|id|label|src|dst|direction|length|nodes|rels)");

  public CopiedLabel {
    requireFree(name);
    for (CsvColumn field : fields) {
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

  /** The row's number, and then the fields. */
  List<CsvColumn> headings() {
    return Stream.concat(Stream.of(new CsvColumn(ROW_NUMBER, "INT64")), fields.stream())
        .toList();
  }

  private static void requireProperty(String property) {
    if (NO_PROPERTY.matcher(property).matches()) {
      throw new UsageException(
          "'%s' cannot be a property's name; give it another with --columns COLUMN=NAME"
              .formatted(property));
    }
  }
}
