package dev.kiri.contracts;

import java.util.Locale;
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
    CATALOG,
    SCHEMA,
    VOLUME,
    MODEL,
    /** A topic, a file or the like. */
    OTHER;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it has neither columns nor lineage in a catalog. */
    public boolean isColumnless() {
      return this == CATALOG || this == SCHEMA || this == VOLUME || this == MODEL;
    }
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

  /** Whether it is a table or view of the catalog. */
  public boolean isTable() {
    return livesInCatalog() && !kind.isColumnless();
  }

  /** Its part of the URN. For a table or view that is the layer, if it has one. */
  public String type() {
    if (layer != null && !(livesInCatalog() && kind.isColumnless())) {
      return layer.label();
    }
    return kind == Kind.OTHER ? "table" : kind.label();
  }
}
