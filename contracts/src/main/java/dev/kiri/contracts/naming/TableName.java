package dev.kiri.contracts.naming;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** A three-part name. */
public record TableName(String catalog, String schema, String table)
    implements Comparable<TableName> {
  private static final Comparator<TableName> ORDER = Comparator.comparing(TableName::catalog)
      .thenComparing(TableName::schema)
      .thenComparing(TableName::table);

  public static Optional<TableName> parse(String dotted) {
    String[] parts = dotted.split("\\.", -1);
    return parts.length == 3 && Stream.of(parts).noneMatch(String::isEmpty)
        ? Optional.of(new TableName(parts[0], parts[1], parts[2]))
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
