package dev.kiri.sandbox.databricks;

/** A schema and what it holds. */
final class Schema extends StoredSecurable {
  final Catalog catalog;
  final Children<Table> tables = new Children<>("Table");
  final Children<Volume> volumes = new Children<>("Volume");
  final Children<Model> models = new Children<>("Model");

  Schema(Catalog catalog, String name) {
    super("Schema", legalName(name), catalog, Metastore.ADMIN);
    this.catalog = catalog;
  }
}
