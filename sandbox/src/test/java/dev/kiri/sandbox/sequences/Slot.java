package dev.kiri.sandbox.sequences;

import java.util.Comparator;

/**
 * The place of one value in a catalog.
 *
 * @param table as {@code schema.table}
 * @param column empty for the table itself
 * @param field as plans spell it, or {@link #EXISTS}, or {@code property:<name>}
 */
record Slot(String table, String column, String field) implements Comparable<Slot> {
  /** Has a value wherever the table or column is there. */
  static final String EXISTS = "exists";

  static final String COMMENT = "comment";
  static final String OWNER = "owner";
  static final String MARK = "tag:kiri_project";
  static final String LEDGER = "tag:kiri_managed";

  private static final Comparator<Slot> ORDER =
      Comparator.comparing(Slot::table).thenComparing(Slot::column).thenComparing(Slot::field);

  static Slot of(String table, String field) {
    return new Slot(table, "", field);
  }

  Slot with(String otherField) {
    return new Slot(table, column, otherField);
  }

  boolean is(String someField) {
    return field.equals(someField);
  }

  boolean isTag() {
    return field.startsWith("tag:");
  }

  boolean isReservedTag() {
    return field.startsWith("tag:kiri_");
  }

  boolean isLineage() {
    return field.startsWith("lineage:");
  }

  /** The tag's key, or the upstream's name. */
  String name() {
    return field.substring(field.indexOf(':') + 1);
  }

  /** The word for it in a target's {@code manage}. */
  String aspect() {
    if (isTag()) {
      return "tags";
    }
    if (isLineage()) {
      return "lineage";
    }
    return is(COMMENT) ? "comments" : field;
  }

  @Override
  public int compareTo(Slot other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return table + (column.isEmpty() ? "" : "#" + column) + " " + field;
  }
}
