package dev.kiri.planner.adopt;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Pii;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes live tables so that a push would add nothing but kiri's own bookkeeping. */
public record Adopter(Governance governance, Dialect dialect, Placer placer) {
  private static final String FIRST_VERSION = "1.0.0";

  /**
   * Tags that a contract cannot state go to the consumer. Empty if no contract can place the table
   * in this target.
   */
  public Optional<Asset> adopt(
      LiveState live,
      List<LineageRef> observed,
      Predicate<ObjectId> described,
      Consumer<String> leftOut) {
    SortedMap<Key, String> values = new TreeMap<>(live.values());
    List<Column> columns = live.structure().columns().stream()
        .map(member -> column(
            member,
            new LiveAnnotations(member.name(), values, governance, dialect, leftOut),
            tag -> true))
        .toList();
    LiveAnnotations table = new LiveAnnotations(null, values, governance, dialect, leftOut);
    String owner = values.get(Key.OWNER);
    return header(live, table)
        .map(header -> new Asset(
            header,
            requireNonNullElse(
                table.builtIn(BuiltInTag.CONTRACT),
                new Stated(contractIdOf(placer.unwrapped(live.id())), 0)),
            requireNonNullElse(
                table.builtIn(BuiltInTag.CONTRACT_VERSION), new Stated(FIRST_VERSION, 0)),
            table.description(),
            beyondColumns(table.classification(), columns),
            beyondColumns(table.pii(), columns),
            Optional.ofNullable(table.builtIn(BuiltInTag.OWNER))
                .orElse(owner == null ? null : new Stated(owner, 0)),
            null,
            table.tags(),
            columns,
            Stream.concat(lineage(values).stream(), observed.stream())
                .map(edge -> placer.unwrapped(edge, described))
                .distinct()
                .toList()));
  }

  static Column column(Structure.Member member, LiveAnnotations live, Predicate<Tag> wanted) {
    return new Column(
        member.name(),
        member.name(),
        0,
        member.type(),
        null,
        false,
        live.description(),
        live.classification(),
        false,
        live.pii(),
        live.reviewState(),
        live.tags().stream().filter(wanted).toList(),
        List.of(),
        Map.of());
  }

  /** Without the catalog, which differs between environments. */
  static String contractIdOf(ObjectId id) {
    String name = id.kind().isContainer() ? id.name() : id.schema() + "." + id.name();
    return id.kind() == ObjectKind.TABLE ? name : id.kind().label() + "." + name;
  }

  /** Stands for something outside the catalog that adopted lineage starts from. */
  public static Asset source(Reference urn) {
    Layer layer = Layer.labelled(urn.type());
    AssetHeader header = new AssetHeader(
        new Location("", 0),
        urn.name(),
        urn.name(),
        layer == Layer.SOURCE ? AssetHeader.Kind.TABLE : AssetHeader.Kind.OTHER,
        layer,
        null,
        AssetHeader.Status.ACTIVE,
        Placement.UNSTATED);
    return new Asset(
        header,
        new Stated("source." + urn.name(), 0),
        new Stated(FIRST_VERSION, 0),
        null,
        null,
        null,
        null,
        null,
        List.of(),
        List.of(),
        List.of());
  }

  /**
   * Says as little about the table's place as it can, so that the contract also fits other
   * environments.
   */
  private Optional<AssetHeader> header(LiveState live, LiveAnnotations table) {
    ObjectId name = live.id();
    ObjectId own = placer.unwrapped(name);
    Map<String, String> inferred = placer.placeholdersIn(name);
    Stated layerTag = table.builtIn(BuiltInTag.LAYER);
    Stated domainTag = table.builtIn(BuiltInTag.DOMAIN);
    Layer named = Layer.labelled(layerTag == null ? inferred.get("layer") : layerTag.value());
    Layer layer = named == Layer.SOURCE ? null : named;
    String domain = domainTag == null ? inferred.get("domain") : domainTag.value();
    BiFunction<String, Placement, AssetHeader> called = (text, placement) -> new AssetHeader(
        new Location("", 0),
        text,
        text,
        live.view()
            ? AssetHeader.Kind.VIEW
            : AssetHeader.Kind.valueOf(name.kind().name()),
        layer,
        domain,
        AssetHeader.Status.ACTIVE,
        placement);
    return Stream.of(
            called.apply(placer.nameForEveryEnv(name), Placement.UNSTATED),
            called.apply(name.name(), Placement.UNSTATED),
            called.apply(own.name(), stated(null, own.schema())),
            called.apply(own.name(), stated(name.catalog(), own.schema())))
        // Other targets need not fall back on the layer, as one that wraps the schema does.
        .filter(header -> !placer.takesOwnSchema()
            || name.kind().isContainer()
            || header.placement().stated() != null)
        .filter(header ->
            placer.tryPlaceInsideTarget(header).map(dialect::stored).equals(Optional.of(name)))
        .findFirst();
  }

  /**
   * A class stated on the table would be inherited by its unclassified columns, so it is left to
   * follow from them where it can.
   */
  private @Nullable Stated beyondColumns(@Nullable Stated classification, List<Column> columns) {
    return classification == null
            || columns.stream().map(Column::classification).anyMatch(classification::equals)
        ? null
        : classification;
  }

  private static @Nullable Pii beyondColumns(@Nullable Pii pii, List<Column> columns) {
    List<Pii> ofColumns =
        columns.stream().flatMap(column -> Stream.ofNullable(column.pii())).toList();
    if (pii == null) {
      return null;
    }
    List<String> own = pii.categories().stream()
        .filter(category ->
            ofColumns.stream().noneMatch(column -> column.categories().contains(category)))
        .toList();
    return own.isEmpty() && !ofColumns.isEmpty() ? null : new Pii(own, false, 0);
  }

  private static List<LineageRef> lineage(SortedMap<Key, String> values) {
    List<LineageRef> lineage = new ArrayList<>();
    values.forEach((key, value) -> {
      if (key.aspect() != Aspect.LINEAGE
          || !(Urns.isUrn(key.name()) || ObjectId.parseTable(key.name()).isPresent())) {
        return;
      }

      if (key.column() == null) {
        lineage.add(new LineageRef(key.name(), null, false, 0));
      } else {
        CommaList.split(value)
            .forEach(column -> lineage.add(
                new LineageRef(Urns.ofColumn(key.name(), column), key.column(), true, 0)));
      }
    });
    return lineage;
  }

  private static Placement stated(@Nullable String catalog, String schema) {
    return new Placement(new Placement.Place(catalog, schema, 0), List.of(), null);
  }
}
