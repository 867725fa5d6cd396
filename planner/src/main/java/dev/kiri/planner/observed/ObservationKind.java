package dev.kiri.planner.observed;

import dev.kiri.contracts.naming.Names;

/** The sorts of thing that a pull reads. Each is read, or not, apart from the others. */
public enum ObservationKind {
  CATALOGS(Observed.Container.class),
  SCHEMAS(Observed.Container.class),
  TABLES(Observed.Table.class),
  KEYS(Observed.Keys.class),
  TAGS(Observed.Tags.class),
  MODELS(Observed.Model.class),
  MODEL_TAGS(Observed.ModelTags.class),
  TAG_POLICIES(Observed.TagPolicy.class),
  LINEAGE(Observed.Flow.class),
  USAGE(Observed.Usage.class);

  private final Class<? extends Observed> type;

  ObservationKind(Class<? extends Observed> type) {
    this.type = type;
  }

  public Class<? extends Observed> type() {
    return type;
  }

  public String label() {
    return Names.fold(name());
  }

  /**
   * Whether its items are objects that can be asked for by name, and not facts about such objects.
   */
  public boolean holdsObjects() {
    return this == CATALOGS || this == SCHEMAS || this == TABLES || this == MODELS;
  }
}
