package dev.kiri.contracts.config;

import java.util.Locale;

/** A part of a table's governance that a target's {@code manage} list can leave out. */
public enum Aspect {
  COMMENTS,
  TAGS,
  OWNER,
  LINEAGE;

  /** As kiri.yml spells it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
