package dev.kiri.contracts;

import org.jspecify.annotations.Nullable;

/**
 * The little that names and places an asset, small enough to hold for a whole estate.
 *
 * @param name its name in the catalog: {@code physicalName} (for a table or view, its last part),
 *     else {@code name}
 * @param logicalName the contract's {@code name}
 */
public record AssetHeader(
    Location at,
    String name,
    String logicalName,
    Kind kind,
    @Nullable Layer layer,
    @Nullable String domain,
    Status status,
    Placement placement) {
  /** What the object is, from its {@code physicalType}. */
  public enum Kind {
    TABLE,
    VIEW,
    /** A topic, a file or the like. */
    OTHER
  }

  /** Where the contract is in its life. */
  public enum Status {
    /** Draft or proposed: the table need not exist yet. */
    PLANNED,
    ACTIVE,
    /** Counts as deleted. */
    RETIRED
  }

  /** False for sources, topics and files, which take part in lineage only. */
  public boolean livesInCatalog() {
    return kind != Kind.OTHER && layer != Layer.SOURCE;
  }

  /** The layer or, without one, {@code view} or {@code table}. */
  public String type() {
    if (layer != null) {
      return layer.label();
    }
    return kind == Kind.VIEW ? "view" : "table";
  }
}
