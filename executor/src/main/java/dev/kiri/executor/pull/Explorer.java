package dev.kiri.executor.pull;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Set;

/**
 * Reads one kind of catalog for a pull. Thread-safe. A read that fails throws
 * {@link CatalogException}.
 */
public interface Explorer extends AutoCloseable {
  /** The sources that a catalog cannot give, and why. */
  record Lacking(Set<ObservationKind> sources, String reason) {}

  String host();

  /** Empty if the catalog has none, or will not say. */
  String metastoreId();

  Lacking lacks();

  List<Observed.Container> catalogs();

  List<Observed.Container> schemas(String catalog);

  /** Reads what belongs to no catalog. */
  void readShared(PullContext harvest);

  /** Reads what is known of a catalog besides its schemas. */
  void readCatalog(ObjectId catalog, PullContext harvest);

  /** Reads what a schema holds. */
  void readSchema(ObjectId schema, PullContext harvest);

  /** Asks by name for a catalog, schema, table or model. */
  boolean exists(ObservationId object);

  @Override
  void close();
}
