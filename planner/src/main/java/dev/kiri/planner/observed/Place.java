package dev.kiri.planner.observed;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.naming.TableName;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where something is in a catalog. Empty trailing parts widen it: to a schema, a catalog, or
 * everything.
 */
public record Place(String catalog, String schema, String object) implements Comparable<Place> {
  public static final Place EVERYWHERE = new Place("", "", "");

  public static Place of(String catalog) {
    return new Place(catalog, "", "");
  }

  public static Place of(String catalog, String schema) {
    return new Place(catalog, schema, "");
  }

  public static Place of(TableName table) {
    return new Place(table.catalog(), table.schema(), table.table());
  }

  /** This place and each one around it, innermost first. */
  public List<Place> andOutwards() {
    return Stream.of(this, of(catalog, schema), of(catalog), EVERYWHERE)
        .distinct()
        .toList();
  }

  public TableName asTable() {
    return new TableName(catalog, schema, object);
  }

  @Override
  public int compareTo(Place other) {
    return asTable().compareTo(other.asTable());
  }

  @Override
  public String toString() {
    return Stream.of(catalog, schema, object).filter(part -> !part.isEmpty()).collect(joining("."));
  }
}
