package dev.kiri.sandbox.databricks;

/** A managed volume. */
final class Volume extends StoredSecurable {
  Volume(Schema schema, String name) {
    super("Volume", legalName(name), schema, Metastore.ADMIN);
  }
}
