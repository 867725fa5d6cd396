package dev.kiri.sandbox.iceberg;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.CatalogProxy;
import org.apache.iceberg.Table;

/** What tests in other packages need of an {@link IcebergCatalog}. */
public final class IcebergBackDoor {
  private IcebergBackDoor() {}

  public static CatalogProxy proxy() {
    return IcebergCatalog.PROXY;
  }

  /** The whole table in one request. */
  public static Table load(SeedTableName table) {
    return IcebergCatalog.load(table);
  }
}
