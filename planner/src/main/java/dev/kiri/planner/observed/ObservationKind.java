package dev.kiri.planner.observed;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectKind;
import java.util.Set;

/** The sorts of thing that a pull reads. Each is read, or not, apart from the others. */
public enum ObservationKind {
  CATALOGS(Observed.Container.class),
  SCHEMAS(Observed.Container.class),
  TABLES(Observed.Table.class),
  KEYS(Observed.Keys.class),
  TAGS(Observed.Tags.class),
  VOLUMES(Observed.Volume.class),
  MODELS(Observed.Model.class),
  MODEL_TAGS(Observed.ModelTags.class),
  TAG_POLICIES(Observed.TagPolicy.class),
  LINEAGE(Observed.Flow.class),
  USAGE(Observed.Usage.class),
  GRANTS(Observed.Grants.class),
  POLICIES(Observed.Policies.class),
  GROUPS(Observed.Group.class);

  /** Those that say who can read what. */
  public static final Set<ObservationKind> ACCESS = Set.of(GRANTS, POLICIES, GROUPS);

  private final Class<? extends Observed> type;

  ObservationKind(Class<? extends Observed> type) {
    this.type = type;
  }

  /** The one whose items are the objects of a kind. */
  public static ObservationKind listing(ObjectKind kind) {
    return switch (kind) {
      case CATALOG -> CATALOGS;
      case SCHEMA -> SCHEMAS;
      case VOLUME -> VOLUMES;
      case MODEL -> MODELS;
      default -> TABLES;
    };
  }

  public Class<? extends Observed> type() {
    return type;
  }

  /** Whether its items belong to no catalog. */
  public boolean isGlobal() {
    return this == TAG_POLICIES || this == GROUPS;
  }

  public String label() {
    return Names.fold(name());
  }

  /**
   * Whether its items are objects that can be asked for by name, and not facts about such objects.
   */
  public boolean holdsObjects() {
    return this == CATALOGS
        || this == SCHEMAS
        || this == TABLES
        || this == VOLUMES
        || this == MODELS;
  }
}
