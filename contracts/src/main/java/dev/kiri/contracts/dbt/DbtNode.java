package dev.kiri.contracts.dbt;

import java.util.List;

/**
 * The little that names and links a model, seed, snapshot or source, small enough to hold for a
 * whole project. Text that the manifest leaves out is empty.
 *
 * @param id dbt's unique id, such as {@code model.shop.orders}
 * @param database empty on adapters that have only schemas, such as Spark's
 * @param name its name in the database: the alias or, for a source, the identifier
 * @param parents the ids of what it selects from
 */
public record DbtNode(
    String id,
    Kind kind,
    String database,
    String schema,
    String name,
    String group,
    boolean persistsDocs,
    List<String> parents) {
  /** What dbt makes of it. */
  public enum Kind {
    TABLE,
    VIEW,
    /** Only SQL that is pasted into the models that use it. */
    EPHEMERAL,
    /** Built by someone else: a source, or a public model of another dbt project. */
    SOURCE
  }
}
