package dev.kiri.contracts;

/**
 * A tag as the contract spells it.
 *
 * @param value empty for a key-only tag; the values of a repeated key, sorted and comma-joined
 * @param unclaimed whether someone else set it, and the contract only took it over from the catalog
 */
public record Tag(String key, String value, int line, boolean unclaimed) {
  /** The custom property that lists the keys of a table's or column's unclaimed tags. */
  public static final String UNCLAIMED = "kiri.unclaimed_tags";

  public Tag(String key, String value, int line) {
    this(key, value, line, false);
  }
}
