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

  /** The kind of call that makes a change. */
  public static CallKind of(Change change) {
    return switch (change.key().aspect()) {
      case COMMENTS, OWNER -> change.key().column() == null ? ASSET_UPSERT : COLUMN_UPSERT;
      case TAGS -> change.removes() ? TAG_REMOVE : TAG_ASSIGN;
      case LINEAGE -> change.removes() ? LINEAGE_REMOVE : LINEAGE_UPSERT;
    };
  }

  /** As plans spell it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
