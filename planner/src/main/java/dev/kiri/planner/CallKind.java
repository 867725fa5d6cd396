package dev.kiri.planner;

import java.util.Locale;

/** What a call does. */
public enum CallKind {
  ASSET_UPSERT,
  COLUMN_UPSERT,
  TAG_ASSIGN,
  TAG_REMOVE,
  LINEAGE_UPSERT,
  LINEAGE_REMOVE;

  /** As plans spell it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
