package dev.kiri.sandbox;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One test's own, empty catalog on some target, read and changed without kiri. */
interface LiveCatalog {
  /** The first part of its tables' names. */
  String name();

  /**
   * The keys of a {@code kiri.yml} target that reach it, unindented and without {@code catalog} and
   * {@code schema}.
   */
  String targetKeys();

  /** The variables those keys need. */
  Map<String, String> environment();

  /** What a schema is called here, where others may share the catalog. */
  default String schema(String name) {
    return name;
  }

  /** False where no comment can be written, so that a project leaves them out of {@code manage}. */
  default boolean takesComments() {
    return true;
  }

  /** False where a target is one catalog, so that its name can hold no placeholder. */
  default boolean hasSiblings() {
    return true;
  }

  /** How the catalog spells one of Spark's types. */
  default String typeName(String sparkType) {
    return sparkType;
  }

  /** The types it has that Spark lacks. */
  default List<String> ownTypes() {
    return List.of();
  }

  /** Removes what the test made, where it would outlive the run. */
  default void cleanUp() {}

  /** How many writes kiri has sent to it. */
  int writeCount();

  /** Creates a table that can take every annotation, and its schema if need be. */
  void createTable(TableName table, List<SeedColumn> columns);

  void dropTable(TableName table);

  /** Changes the columns as a pipeline would. Those that keep their names keep their comments. */
  void reshape(TableName table, List<SeedColumn> columns);

  /**
   * Everything kiri must never change: column names, types, order, nullability and partitioning.
   */
  List<String> shape(TableName table);

  /** Leaves the table out of kiri's lists and refuses kiri's calls for it. */
  void forbid(TableName table);

  /** The comment, or "" if there is none. */
  String comment(Spot spot);

  void setComment(Spot spot, String comment);

  /** The tags where kiri keeps them, without {@code kiri_managed}. */
  Map<String, String> tags(Spot spot);

  void setTag(Spot spot, String key, String value);

  void removeTag(Spot spot, String key);

  /** Sets a tag as another team would: a plain tag, or a property outside kiri's prefix. */
  void setForeignTag(TableName table, String key, String value);

  Optional<String> foreignTag(TableName table, String key);

  /** A principal that exists and can be made an owner. */
  String createPrincipal(String role);

  Optional<String> owner(TableName table);

  void setOwner(TableName table, String principal);

  /**
   * The sorted three-part names of a table's upstream tables, or of a column's with the column
   * added.
   */
  List<String> upstream(Spot spot);

  void setUpstream(TableName table, List<TableName> upstream);
}
