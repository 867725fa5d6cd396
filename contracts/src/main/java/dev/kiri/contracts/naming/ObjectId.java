package dev.kiri.contracts.naming;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One object of a catalog. A part that its kind does not have is empty. Where schemas nest, the
 * middle part holds dots of its own.
 */
public record ObjectId(ObjectKind kind, String catalog, String schema, String object)
    implements Comparable<ObjectId> {
  public static final ObjectId ROOT = new ObjectId(ObjectKind.METASTORE, "", "", "");

  /** How plans and findings start the name of a {@link ObjectKind#SOURCE}. */
  public static final String SOURCE_PREFIX = "external.metadata.";

  private static final Comparator<ObjectId> ORDER = Comparator.comparing(ObjectId::catalog)
      .thenComparing(ObjectId::schema)
      .thenComparing(ObjectId::object)
      .thenComparing(ObjectId::kind);

  public static ObjectId ofCatalog(String catalog) {
    return ROOT.child(ObjectKind.CATALOG, catalog);
  }

  public static ObjectId ofSchema(String catalog, String schema) {
    return new ObjectId(ObjectKind.SCHEMA, catalog, schema, "");
  }

  public static ObjectId ofTable(String catalog, String schema, String table) {
    return new ObjectId(ObjectKind.TABLE, catalog, schema, table);
  }

  /** The reverse of {@link #parts()}. */
  public static ObjectId of(ObjectKind kind, List<String> parts) {
    List<String> padded = new ArrayList<>(parts);
    padded.addAll(
        kind == ObjectKind.SOURCE ? 0 : parts.size(), Collections.nCopies(3 - parts.size(), ""));
    return new ObjectId(kind, padded.get(0), padded.get(1), padded.get(2));
  }

  /** For a name that a person or a server wrote. A dot in the table's own name cannot be told. */
  public static Optional<ObjectId> parseTable(String dotted) {
    int first = dotted.indexOf('.');
    int last = dotted.lastIndexOf('.');
    return first > 0 && last > first + 1 && last < dotted.length() - 1
        ? Optional.of(ofTable(
            dotted.substring(0, first),
            dotted.substring(first + 1, last),
            dotted.substring(last + 1)))
        : Optional.empty();
  }

  public List<String> parts() {
    return Stream.of(catalog, schema, object).filter(part -> !part.isEmpty()).toList();
  }

  /** The last part. */
  public String name() {
    return !object.isEmpty() ? object : !schema.isEmpty() ? schema : catalog;
  }

  public ObjectId child(ObjectKind childKind, String name) {
    return switch (childKind) {
      case CATALOG -> new ObjectId(childKind, name, "", "");
      case SCHEMA -> new ObjectId(childKind, catalog, name, "");
      default -> new ObjectId(childKind, catalog, schema, name);
    };
  }

  /** The root is its own. A listing's is what could not be listed. */
  public ObjectId parent() {
    if (kind == ObjectKind.CATALOG || catalog.isEmpty()) {
      return ROOT;
    }
    return kind == ObjectKind.SCHEMA || schema.isEmpty()
        ? ofCatalog(catalog)
        : ofSchema(catalog, schema);
  }

  /** This object and each one around it, innermost first. */
  public List<ObjectId> andOutwards() {
    return Stream.iterate(this, ObjectId::parent).limit(4).distinct().toList();
  }

  /** The object of another kind with the same name. */
  public ObjectId as(ObjectKind other) {
    return new ObjectId(other, catalog, schema, object);
  }

  /** What a contract would describe: for lineage its table, and otherwise the object itself. */
  public ObjectId subject() {
    return kind == ObjectKind.LINEAGE ? as(ObjectKind.TABLE) : this;
  }

  public ObjectId lowerCase() {
    return new ObjectId(kind, Names.fold(catalog), Names.fold(schema), Names.fold(object));
  }

  @Override
  public int compareTo(ObjectId other) {
    return ORDER.compare(this, other);
  }

  /** For people: the dotted name, after the kind unless that is plain from it. */
  public String label() {
    return kind.isColumnless() ? kind.label() + " " + this : toString();
  }

  /** As the graph and search print it: the dotted name, after any kind that is not a table's. */
  public String graphId() {
    return kind.isColumnless() ? kind.label() + ":" + this : toString();
  }

  /** The dotted name. Objects of different kinds can share one. */
  @Override
  public String toString() {
    return switch (kind) {
      case TABLE -> catalog + "." + schema + "." + object;
      case SOURCE -> SOURCE_PREFIX + object;
      case LISTING ->
        Stream.concat(parts().stream(), Stream.of("*", "*", "*")).limit(3).collect(joining("."));
      default -> String.join(".", parts());
    };
  }
}
