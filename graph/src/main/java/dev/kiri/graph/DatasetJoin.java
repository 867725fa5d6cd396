package dev.kiri.graph;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.naming.DottedPath;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Redaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins one asset's contract with what was read of its object. */
record DatasetJoin(
    TagMeanings meanings,
    Map<ObjectId, Observed.Owned> objects,
    Map<ObjectId, Observed.Keys> keys,
    Map<ObjectId, Observed.Tags> tags,
    Map<ObjectId, Observed.Usage> usage,
    Map<ObjectId, DriftState> drift) {

  Dataset of(@Nullable ObjectId placed, @Nullable String urn, @Nullable Asset contract) {
    ObjectId place = placed == null ? ObjectId.ROOT : placed;
    Observed.Owned live = objects.get(place);
    Map<String, SortedMap<String, String>> tagsByColumn =
        live instanceof Observed.Table ? new HashMap<>() : declaredTags(contract);
    if (live != null || place.kind() != ObjectKind.TABLE) {
      addLiveTags(place, tagsByColumn);
    }
    List<Attribute> attributes = attributes(
        contract == null ? List.of() : contract.columns(),
        live instanceof Observed.Table table ? table.columns() : List.of(),
        tagsByColumn);
    SortedMap<String, String> own = tagsByColumn.getOrDefault("", new TreeMap<>());
    Observed.Keys liveKeys = keys.get(place);
    List<String> declaredKey = attributes.stream()
        .filter(
            attribute -> attribute.declared() != null && attribute.declared().primaryKey())
        .map(Attribute::name)
        .toList();
    return new Dataset(
        placed == null ? requireNonNull(urn) : Dataset.idOf(placed),
        placed == null ? requireNonNull(contract).header().name() : placed.name(),
        placed,
        urn,
        contract,
        live,
        layerOf(contract, own),
        domainOf(contract, own),
        classOf(contract == null ? null : contract.classification(), own),
        (contract != null && contract.pii() != null)
            || saysPii(own)
            || attributes.stream().anyMatch(Attribute::pii),
        own,
        attributes,
        liveKeys == null || liveKeys.primaryKey().isEmpty() ? declaredKey : liveKeys.primaryKey(),
        liveKeys == null ? List.of() : liveKeys.foreignKeys(),
        usage.get(place),
        driftOf(place, contract));
  }

  /** A table that agreed with a contract since deleted may now be extra. */
  private DriftState driftOf(ObjectId place, @Nullable Asset contract) {
    DriftState state = drift.getOrDefault(place, DriftState.UNKNOWN);
    return contract == null && state.findings(null).isEmpty() ? DriftState.UNKNOWN : state;
  }

  private List<Attribute> attributes(
      List<Column> declared,
      List<Structure.Member> live,
      Map<String, SortedMap<String, String>> tagsByColumn) {
    Map<String, Column> unmatched = new LinkedHashMap<>();
    declared.forEach(column -> unmatched.put(Names.fold(column.name()), column));
    List<Attribute> columns = new ArrayList<>();
    live.forEach(member -> columns.add(
        column(member.name(), unmatched.remove(Names.fold(member.name())), member, tagsByColumn)));
    unmatched
        .values()
        .forEach(column -> columns.add(column(column.name(), column, null, tagsByColumn)));
    // A nested field's path can spell a column's name, and the column then keeps it.
    Set<String> names =
        columns.stream().map(Attribute::name).collect(Collectors.toCollection(HashSet::new));
    List<Attribute> attributes = new ArrayList<>();
    columns.forEach(column ->
        addWithFields(column, piiPathsOf(column), fieldDescriptionsOf(column), names, attributes));
    return attributes;
  }

  private Attribute column(
      String name,
      @Nullable Column declared,
      Structure.@Nullable Member live,
      Map<String, SortedMap<String, String>> tagsByColumn) {
    SortedMap<String, String> own = tagsByColumn.getOrDefault(name, Collections.emptySortedMap());
    return new Attribute(
        name,
        null,
        declared,
        declared == null ? null : declared.description(),
        live,
        classOf(declared == null ? null : declared.classification(), own),
        (declared != null && declared.pii() != null) || saysPii(own),
        own);
  }

  /** The marked parts of a column: all of it, unless each mark is on a field that it really has. */
  private static List<String> piiPathsOf(Attribute column) {
    Column declared = column.declared();
    Structure.Member live = column.live();
    if (declared == null
        || live == null
        || declared.piiFields().isEmpty()
        || !declared.piiFields().stream().allMatch(path -> hasField(live, path + "."))) {
      return column.pii() ? List.of(Names.fold(column.name()) + ".") : List.of();
    }
    return declared.piiFields().stream()
        .map(path -> Names.fold(column.name() + "." + path) + ".")
        .toList();
  }

  private static boolean hasField(Structure.Member holder, String path) {
    return path.isEmpty()
        || holder.members().stream()
            .anyMatch(field -> Names.fold(path).startsWith(Names.fold(field.name()) + ".")
                && hasField(field, path.substring(field.name().length() + 1)));
  }

  /** By the name of the attribute. */
  private static Map<String, Description> fieldDescriptionsOf(Attribute column) {
    Map<String, Description> byName = new HashMap<>();
    Structure.Member live = column.live();
    if (column.declared() != null && live != null) {
      column
          .declared()
          .fieldDescriptions()
          .forEach((typed, description) -> live.pathTo(DottedPath.split(typed))
              .ifPresent(
                  path -> byName.put(column.name() + "." + String.join(".", path), description)));
    }
    return byName;
  }

  private static void addWithFields(
      Attribute attribute,
      List<String> piiPaths,
      Map<String, Description> descriptions,
      Set<String> names,
      List<Attribute> attributes) {
    attributes.add(attribute);
    for (Structure.Member field : attribute.live() == null
        ? List.<Structure.Member>of()
        : attribute.live().members()) {
      String name = attribute.name() + "." + field.name();
      String path = Names.fold(name) + ".";
      if (names.add(name)) {
        addWithFields(
            new Attribute(
                name,
                attribute.name(),
                null,
                descriptions.get(name),
                field,
                attribute.classification(),
                piiPaths.stream()
                    .anyMatch(marked -> marked.startsWith(path) || path.startsWith(marked)),
                Collections.emptySortedMap()),
            piiPaths,
            descriptions,
            names,
            attributes);
      }
    }
  }

  private @Nullable String layerOf(@Nullable Asset contract, Map<String, String> own) {
    Layer declared = contract == null ? null : contract.header().layer();
    return declared == null ? meanings.valueOf(BuiltInTag.LAYER, own) : declared.label();
  }

  private @Nullable String domainOf(@Nullable Asset contract, Map<String, String> own) {
    String declared = contract == null ? null : contract.header().domain();
    return declared == null ? meanings.valueOf(BuiltInTag.DOMAIN, own) : declared;
  }

  private @Nullable String classOf(@Nullable Stated declared, Map<String, String> own) {
    return declared == null ? meanings.valueOf(BuiltInTag.CLASSIFICATION, own) : declared.value();
  }

  private boolean saysPii(Map<String, String> own) {
    return own.entrySet().stream().anyMatch(tag -> meanings.flagsPii(tag.getKey(), tag.getValue()));
  }

  private void addLiveTags(ObjectId place, Map<String, SortedMap<String, String>> byColumn) {
    Stream.ofNullable(tags.get(place))
        .flatMap(found -> found.assignments().stream())
        .forEach(tag -> byColumn
            .computeIfAbsent(requireNonNullElse(tag.column(), ""), unused -> new TreeMap<>())
            .put(tag.key().intern(), tag.value().intern()));
  }

  private static Map<String, SortedMap<String, String>> declaredTags(@Nullable Asset contract) {
    Map<String, SortedMap<String, String>> byColumn = new HashMap<>();
    BiConsumer<String, List<Tag>> add = (column, declared) -> declared.forEach(tag -> byColumn
        .computeIfAbsent(column, unused -> new TreeMap<>())
        .put(tag.key(), Redaction.tag(tag.key(), tag.value())));
    if (contract != null) {
      add.accept("", contract.tags());
      contract.columns().forEach(column -> add.accept(column.name(), column.tags()));
    }
    return byColumn;
  }
}
