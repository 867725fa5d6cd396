package dev.kiri.contracts.writing;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Description;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.yaml.YamlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one asset as an ODCS 3.1 contract, in a fixed order and with nothing empty. */
public final class ContractWriter {
  private static final Pattern SHORTHAND_REFERENCE =
      Pattern.compile("[A-Za-z_]\\w*\\.[A-Za-z_]\\w*");

  private final Asset asset;
  private final Structure structure;
  private final Set<String> withoutPii;

  private ContractWriter(Asset asset, Structure structure, Set<String> withoutPii) {
    this.withoutPii = withoutPii;
    this.asset = asset;
    this.structure = structure;
  }

  /**
   * The asset must hold only what the contract is to state, nothing inherited, with the structure's
   * columns in order.
   */
  public static String write(Asset asset, Structure structure) {
    return write(asset, structure, Set.of());
  }

  /** The same, where some columns are to say that they hold no PII. */
  public static String write(Asset asset, Structure structure, Set<String> withoutPii) {
    return YamlText.of(new ContractWriter(asset, structure, withoutPii).contract());
  }

  private Map<String, Object> contract() {
    Map<String, Object> contract = new LinkedHashMap<>();
    contract.put("apiVersion", "v3.1.0");
    contract.put("kind", "DataContract");
    put(contract, "id", asset.contractId());
    put(contract, "version", asset.contractVersion());
    contract.put("status", "active");
    put(contract, "domain", asset.header().domain());
    contract.put("schema", List.of(table()));
    return contract;
  }

  private Map<String, Object> table() {
    AssetHeader header = asset.header();
    Map<String, Object> table = new LinkedHashMap<>();
    table.put("name", header.name());
    put(table, "physicalName", qualifiedName(header));
    table.put(
        "physicalType",
        header.kind() == AssetHeader.Kind.OTHER ? "file" : header.kind().label());
    Map<String, Object> custom = new LinkedHashMap<>();
    put(custom, "kiri.layer", header.layer() == null ? null : header.layer().label());
    Placement.Place place = header.placement().stated();
    put(
        custom,
        "kiri.target_schema",
        place == null
            ? null
            : (place.catalog() == null ? "" : place.catalog() + ".")
                + (String.valueOf(place.schema()).contains(".")
                    ? "`" + place.schema() + "`"
                    : place.schema()));
    put(custom, "kiri.owner", asset.owner());
    put(custom, "kiri.classification", asset.classification());
    put(custom, "kiri.lineage.upstream", lineageOf(null));
    putGovernance(table, custom, asset.description(), asset.pii(), asset.tags());
    put(
        table,
        "relationships",
        structure.foreignKeys().stream().flatMap(this::relationship).toList());
    put(
        table,
        "properties",
        IntStream.range(0, asset.columns().size())
            .mapToObj(index -> column(
                asset.columns().get(index),
                structure.columns().get(index),
                structure,
                lineageOf(asset.columns().get(index).name()),
                withoutPii))
            .toList());
    return table;
  }

  /** A column that is no key and has no lineage, as an entry of {@code properties}. */
  public static Map<String, Object> column(Column column, Structure.Member member) {
    return column(column, member, Structure.NONE, List.of(), Set.of());
  }

  private static Map<String, Object> column(
      Column column,
      Structure.Member member,
      Structure structure,
      List<String> lineage,
      Set<String> withoutPii) {
    Map<String, Object> property = typed(member, true);
    putPosition(
        property,
        "primaryKey",
        "primaryKeyPosition",
        structure.primaryKey().indexOf(column.name()));
    putPosition(
        property,
        "partitioned",
        "partitionKeyPosition",
        structure.partitionColumns().indexOf(column.name()));
    put(property, "classification", column.classification());
    Map<String, Object> custom = new LinkedHashMap<>();
    put(custom, "kiri.review_state", column.reviewState());
    put(custom, "kiri.lineage.from_columns", lineage);
    put(custom, "pii", withoutPii.contains(column.name()) ? false : null);
    putGovernance(property, custom, column.description(), column.pii(), column.tags());
    putMembers(property, member);
    return property;
  }

  private static Map<String, Object> nested(Structure.Member member, boolean named) {
    Map<String, Object> property = typed(member, named);
    put(property, "description", member.comment().isBlank() ? null : member.comment());
    putMembers(property, member);
    return property;
  }

  private static Map<String, Object> typed(Structure.Member member, boolean named) {
    Map<String, Object> property = new LinkedHashMap<>();
    put(property, "name", named ? member.name() : null);
    put(property, "logicalType", logicalTypeOf(member.type()));
    put(property, "physicalType", member.type().isEmpty() ? null : member.type());
    put(property, "required", member.nullable() ? null : true);
    return property;
  }

  private static void putMembers(Map<String, Object> property, Structure.Member member) {
    if (member.family().equals("array")) {
      member.members().forEach(element -> property.put("items", nested(element, false)));
    } else {
      put(
          property,
          "properties",
          member.members().stream().map(field -> nested(field, true)).toList());
    }
  }

  /** Null for a type that the standard has no word for. */
  public static @Nullable String logicalTypeOf(String physicalType) {
    String family = Structure.familyOf(physicalType);
    return switch (family) {
      case "string", "varchar", "char", "uuid" -> "string";
      case "tinyint", "smallint", "int", "bigint", "byte", "short", "integer", "long" -> "integer";
      case "float", "double", "decimal" -> "number";
      case "timestamp", "timestamp_ntz", "timestamptz" -> "timestamp";
      case "struct", "map", "variant" -> "object";
      case "boolean", "date", "time", "array" -> family;
      default -> null;
    };
  }

  private static void putGovernance(
      Map<String, Object> element,
      Map<String, Object> custom,
      @Nullable Description description,
      @Nullable Pii pii,
      List<Tag> tags) {
    if (description != null) {
      put(element, "description", description.text().isEmpty() ? null : description.text());
      put(
          custom,
          "kiri.localization.descriptions",
          description.translations().isEmpty()
              ? null
              : new LinkedHashMap<>(description.translations()));
    }
    if (pii != null) {
      custom.put(
          pii.categories().isEmpty() ? "pii" : "kiri.pii.categories",
          pii.categories().isEmpty() ? true : pii.categories());
    }
    put(
        custom,
        Tag.UNCLAIMED,
        tags.stream().filter(Tag::unclaimed).map(Tag::key).toList());
    put(
        element,
        "tags",
        tags.stream()
            .map(tag -> tag.value().isEmpty() ? tag.key() : tag.key() + ":" + tag.value())
            .toList());
    put(
        element,
        "customProperties",
        custom.entrySet().stream()
            .map(entry ->
                new TreeMap<>(Map.of("property", entry.getKey(), "value", entry.getValue())))
            .toList());
  }

  /** The standard's way of naming a column takes only plain names. */
  private Stream<Map<String, Object>> relationship(Structure.ForeignKey key) {
    String parent = key.parentTable().substring(key.parentTable().lastIndexOf('.') + 1);
    List<String> from = key.columns().stream()
        .map(column -> asset.header().name() + "." + column)
        .toList();
    List<String> to =
        key.parentColumns().stream().map(column -> parent + "." + column).toList();
    Map<String, Object> relationship = new LinkedHashMap<>();
    relationship.put("type", "foreignKey");
    relationship.put("from", from);
    relationship.put("to", to);
    return Stream.concat(from.stream(), to.stream())
            .allMatch(SHORTHAND_REFERENCE.asMatchPredicate())
        ? Stream.of(relationship)
        : Stream.empty();
  }

  private static @Nullable String qualifiedName(AssetHeader header) {
    Placement.Place place = header.placement().qualifier();
    return place == null
        ? null
        : Stream.of(place.catalog(), place.schema(), header.name())
            .filter(Objects::nonNull)
            .map(part -> part.contains(".") ? "`" + part + "`" : part)
            .collect(Collectors.joining("."));
  }

  private List<String> lineageOf(@Nullable String column) {
    return asset.lineage().stream()
        .filter(edge -> Objects.equals(edge.column(), column))
        .map(LineageRef::text)
        .toList();
  }

  private static void putPosition(
      Map<String, Object> property, String flag, String position, int index) {
    if (index >= 0) {
      property.put(flag, true);
      property.put(position, index + 1);
    }
  }

  private static void put(Map<String, Object> map, String key, @Nullable Object value) {
    if (value != null && !List.of().equals(value)) {
      map.put(key, value instanceof Stated stated ? stated.value() : value);
    }
  }
}
