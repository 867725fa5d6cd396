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

  public boolean holdsLineage() {
    return this == TABLE || this == LINEAGE || this == SOURCE;
  }

  /** Whether objects of this kind hold others. */
  public boolean isContainer() {
    return this == METASTORE || this == CATALOG || this == SCHEMA;
  }
}
