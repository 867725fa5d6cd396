package dev.kiri.contracts.naming;

import com.fasterxml.jackson.annotation.JsonValue;

/** The sorts of object that a catalog holds, outermost first. */
public enum ObjectKind {
  /** The root, which holds all the others. */
  METASTORE,
  CATALOG,
  SCHEMA,
  /** A view too. */
  TABLE,
  VOLUME,
  MODEL,
  /** The lineage into a table, where a catalog keeps that apart and it can outlive the table. */
  LINEAGE,
  /** What stands in such lineage for an asset outside the catalog. */
  SOURCE,
  /** The contents of a catalog or schema, when they cannot be listed. */
  LISTING;

  @JsonValue
  public String label() {
    return Names.fold(name());
  }

  /**
   * Whether a contract can describe it, and it is no table. Such an object has no lineage either.
   */
  public boolean isColumnless() {
    return this == CATALOG || this == SCHEMA || this == VOLUME || this == MODEL;
  }

  /** Whether objects of this kind hold others. */
  public boolean isContainer() {
    return this == METASTORE || this == CATALOG || this == SCHEMA;
  }
}
