package dev.kiri.sandbox.databricks;

import java.util.stream.Stream;

/** A catalog and its schemas. */
final class Catalog extends StoredSecurable {
  final Children<Schema> schemas = new Children<>("Schema");

  Catalog(String name) {
    super("Catalog", legalName(name), null, Metastore.ADMIN);
  }

  Stream<Table> tables() {
    return schemas.list().stream().flatMap(schema -> schema.tables.list().stream());
  }
}
