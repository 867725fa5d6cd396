package dev.kiri.sandbox.databricks;

/** The privileges that the stand-in enforces. */
public enum Privilege {
  /** All but MANAGE and READ_METADATA. */
  ALL_PRIVILEGES,
  APPLY_TAG,
  /** On a tag policy. */
  ASSIGN,
  BROWSE,
  CREATE_EXTERNAL_METADATA,
  EXECUTE,
  MANAGE,
  MODIFY,
  READ_METADATA,
  READ_VOLUME,
  SELECT,
  USE_CATALOG,
  USE_SCHEMA;

  String sql() {
    return name().replace('_', ' ');
  }
}
