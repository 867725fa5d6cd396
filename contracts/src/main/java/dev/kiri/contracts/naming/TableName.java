package dev.kiri.contracts.naming;

import java.util.Comparator;
import java.util.Optional;

/** A three-part name. Where schemas nest, the middle part holds dots of its own. */
public record TableName(String catalog, String schema, String table)
    implements Comparable<TableName> {
  private static final Comparator<TableName> ORDER = Comparator.comparing(TableName::catalog)
      .thenComparing(TableName::schema)
      .thenComparing(TableName::table);

  public static Optional<TableName> parse(String dotted) {
    int first = dotted.indexOf('.');
    int last = dotted.lastIndexOf('.');
    return first > 0 && last > first + 1 && last < dotted.length() - 1
        ? Optional.of(new TableName(
            dotted.substring(0, first),
            dotted.substring(first + 1, last),
            dotted.substring(last + 1)))
        : Optional.empty();
  }

  public TableName lowerCase() {
    return new TableName(Names.fold(catalog), Names.fold(schema), Names.fold(table));
  }

  @Override
  public int compareTo(TableName other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return catalog + "." + schema + "." + table;
  }
}
