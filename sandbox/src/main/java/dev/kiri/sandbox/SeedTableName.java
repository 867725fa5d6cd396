package dev.kiri.sandbox;

/** A three-part name, which prints as {@code catalog.schema.table}. */
public record SeedTableName(String catalog, String schema, String table) {
  @Override
  public String toString() {
    return catalog + "." + schema + "." + table;
  }
}
