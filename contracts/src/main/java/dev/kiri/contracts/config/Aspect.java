package dev.kiri.contracts.config;

/** A part of a table's governance that a target's {@code manage} list can leave out. */
public enum Aspect {
  COMMENTS,
  TAGS,
  OWNER,
  LINEAGE
}
