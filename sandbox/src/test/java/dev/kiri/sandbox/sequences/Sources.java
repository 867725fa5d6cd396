package dev.kiri.sandbox.sequences;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a project's files say, one statement an entry, so that an edit is a put and a merge goes key
 * by key. Contracts and columns keep their ids when they are renamed, and exist while they have a
 * name.
 */
record Sources(SortedMap<Place, String> statements) {
  /** A source asset: it has no table, and takes part in lineage only. */
  static final String FEED = "feed";

  /** Lineage runs only down this list, so there is no cycle. */
  static final List<String> CONTRACTS = List.of(FEED, "orders", "customer", "revenue");

  static final List<String> COLUMNS = List.of("id", "email", "note", "phone");
  static final Sources EMPTY = new Sources(new TreeMap<>(Comparator.comparing(Place::toString)));

  private static final List<String> LAYERS = List.of("source", "bronze", "silver", "gold");

  enum Topic {
    NAME,
    SCHEMA,
    VERSION,
    DESCRIPTION,
    CLASS,
    PII,
    MASK,
    TIER,
    PRINCIPAL,
    UPSTREAM,
    MANAGE,
    EXCLUDE,
    CLASS_ORDER,
    CLASS_KEY,
    INHERITED_TAGS
  }

  /** The column is empty for the table, and the contract too for {@code kiri.yml}. */
  record Place(String contract, String column, Topic topic) {
    static Place setting(Topic topic) {
      return new Place("", "", topic);
    }

    @Override
    public String toString() {
      return (contract.isEmpty() ? "kiri.yml" : contract) + (column.isEmpty() ? "" : "#" + column)
          + " " + topic;
    }
  }

  /** The id behind any name that a table or column can get. */
  static String idOf(String name) {
    return name.replaceAll(".*\\.|_new$", "");
  }

  static String layerOf(String contract) {
    return LAYERS.get(CONTRACTS.indexOf(contract));
  }

  @Nullable
  String get(String contract, String column, Topic topic) {
    return statements.get(new Place(contract, column, topic));
  }

  @Nullable
  String setting(Topic topic) {
    return statements.get(Place.setting(topic));
  }

  Sources with(Place place, @Nullable String value) {
    SortedMap<Place, String> next = new TreeMap<>(statements);
    next.compute(place, (same, old) -> value);
    return new Sources(next);
  }

  /** Takes in what another branch has changed since the base. That branch wins a conflict. */
  Sources merge(Sources base, Sources other) {
    SortedMap<Place, String> merged = new TreeMap<>(statements);
    Stream.concat(base.statements.keySet().stream(), other.statements.keySet().stream())
        .filter(place -> !Objects.equals(base.statements.get(place), other.statements.get(place)))
        .forEach(place -> merged.compute(place, (same, old) -> other.statements.get(place)));
    return new Sources(merged);
  }

  List<String> contracts() {
    return CONTRACTS.stream().filter(id -> get(id, "", Topic.NAME) != null).toList();
  }

  List<String> tableContracts() {
    return contracts().stream().filter(id -> !id.equals(FEED)).toList();
  }

  List<String> columns(String contract) {
    return COLUMNS.stream().filter(id -> get(contract, id, Topic.NAME) != null).toList();
  }

  List<String> columnNames(String contract) {
    return columns(contract).stream().map(id -> get(contract, id, Topic.NAME)).toList();
  }

  /** As {@code schema.table}. */
  String table(String contract) {
    return Objects.requireNonNullElse(get(contract, "", Topic.SCHEMA), "shop") + "."
        + get(contract, "", Topic.NAME);
  }

  String urn(String contract) {
    return "kiri:asset:%s:%s"
        .formatted(
            layerOf(contract), Objects.requireNonNullElse(get(contract, "", Topic.NAME), contract));
  }

  Stream<String> upstreams(String contract) {
    return Stream.concat(Stream.of(""), columns(contract).stream())
        .map(column -> get(contract, column, Topic.UPSTREAM))
        .filter(Objects::nonNull);
  }

  /** Whether the contract's lineage names an upstream that no contract describes. */
  boolean namesLostUpstream(String contract) {
    return !upstreams(contract).allMatch(contracts()::contains);
  }
}
