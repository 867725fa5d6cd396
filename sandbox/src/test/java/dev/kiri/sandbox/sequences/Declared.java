package dev.kiri.sandbox.sequences;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.sandbox.sequences.Sources.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What some sources ask the catalog to hold, worked out from the manual and not by kiri. */
final class Declared {
  final Sources sources;
  final SortedMap<Slot, String> values = new TreeMap<>();
  private final String catalog;

  Declared(Sources sources, String catalog) {
    this.sources = sources;
    this.catalog = catalog;
    sources.tableContracts().forEach(this::addTable);
    values.keySet().removeIf(slot -> !manages(slot));
  }

  /** Lowest first. */
  List<String> classes() {
    return List.of(requireNonNullElse(
            sources.setting(Topic.CLASS_ORDER), "public,internal,confidential,restricted")
        .split(","));
  }

  String classField() {
    return "tag:" + requireNonNullElse(sources.setting(Topic.CLASS_KEY), "kiri_classification");
  }

  boolean excludes(String table) {
    return Sources.idOf(table).equals(sources.setting(Topic.EXCLUDE));
  }

  boolean manages(Slot slot) {
    String aspects = sources.setting(Topic.MANAGE);
    return !excludes(slot.table())
        && (slot.is(Slot.EXISTS) || aspects == null || aspects.contains(slot.aspect()));
  }

  boolean describesTable(String table) {
    return values.containsKey(Slot.of(table, Slot.EXISTS));
  }

  boolean describesObjectOf(Slot slot) {
    return values.containsKey(slot.with(Slot.EXISTS));
  }

  /** The value that a push should leave. {@code description: ""} asks for no comment. */
  @Nullable
  String get(Slot slot) {
    String value = values.get(slot);
    return slot.is(Slot.COMMENT) && "".equals(value) ? null : value;
  }

  boolean differsFrom(Declared other, Slot slot) {
    return !Objects.equals(values.get(slot), other.values.get(slot));
  }

  private void addTable(String contract) {
    Slot table = Slot.of(sources.table(contract), Slot.EXISTS);
    String own = sources.get(contract, "", Topic.CLASS);
    String inherited = own != null ? own : sources.setting(Topic.CLASS);
    List<@Nullable String> classes = new ArrayList<>();
    classes.add(inherited);
    SortedSet<String> pii = new TreeSet<>();
    for (String id : sources.columns(contract)) {
      Slot column = new Slot(table.table(), sources.get(contract, id, Topic.NAME), Slot.EXISTS);
      addElement(column, contract, id);
      String stated = sources.get(contract, id, Topic.CLASS);
      boolean inherits = stated == null && sources.setting(Topic.INHERITED_TAGS) == null;
      put(column.with(classField()), inherits ? inherited : stated);
      classes.add(stated);
      String categories = sources.get(contract, id, Topic.PII);
      if (categories != null) {
        addPii(column, new TreeSet<>(List.of(categories.split(","))));
        pii.addAll(List.of(categories.split(",")));
      }
    }
    addElement(table, contract, "");
    addPii(table, pii);
    classes.stream()
        .filter(Objects::nonNull)
        .max(Comparator.comparing(this::rank))
        .ifPresent(highest -> put(table.with(classField()), highest));
    put(table.with(Slot.MARK), Snapshot.OUR_MARK);
    put(table.with(Slot.OWNER), sources.get(contract, "", Topic.PRINCIPAL));
    put(table.with("tag:kiri_layer"), Sources.layerOf(contract));
    put(table.with("tag:kiri_domain"), "sales");
    put(table.with("tag:kiri_contract"), contract);
    put(table.with("tag:kiri_contract_version"), sources.get(contract, "", Topic.VERSION));
  }

  private void addElement(Slot object, String contract, String column) {
    put(object, "yes");
    put(object.with(Slot.COMMENT), sources.get(contract, column, Topic.DESCRIPTION));
    put(object.with("tag:mask"), sources.get(contract, column, Topic.MASK));
    put(object.with("tag:tier"), sources.get(contract, column, Topic.TIER));
    String upstream = sources.get(contract, column, Topic.UPSTREAM);
    if (upstream != null && sources.contracts().contains(upstream)) {
      String name = upstream.equals(Sources.FEED)
          ? sources.urn(upstream)
          : catalog + "." + sources.table(upstream);
      put(Slot.of(object.table(), "lineage:" + name), name);
      put(object.with("lineage:" + name), column.isEmpty() ? name : "id");
    }
  }

  /** The word "true" stands for PII of no category. */
  private void addPii(Slot object, SortedSet<String> stated) {
    List<String> categories =
        stated.stream().filter(word -> !word.equals("true")).toList();
    put(object.with("tag:kiri_is_pii"), stated.isEmpty() ? null : "true");
    put(
        object.with("tag:kiri_pii_category"),
        categories.isEmpty() ? null : String.join(",", categories));
  }

  /** In a roll-up, a class outside the list ranks highest. */
  private int rank(String name) {
    return classes().contains(name) ? classes().indexOf(name) : Integer.MAX_VALUE;
  }

  private void put(Slot slot, @Nullable String value) {
    if (value != null) {
      values.put(slot, value);
    }
  }
}
