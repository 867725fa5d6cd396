package dev.kiri.planner.waiver;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Urns;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object under all the names that a waiver can give it.
 *
 * @param place null for an asset outside the catalog
 * @param urn null if no contract describes it
 * @param type what follows {@code kiri:asset:} in a URN for it
 * @param names its own, without a catalog or schema
 * @param columnNames gives every name of a column
 */
public record WaiverSubject(
    ObjectKind kind,
    @Nullable ObjectId place,
    @Nullable String urn,
    String type,
    List<String> names,
    Function<String, List<String>> columnNames) {

  public static WaiverSubject described(@Nullable ObjectId place, String urn, Asset asset) {
    WaiverSubject named = described(place, urn, asset.header());
    return named.withColumnNames(column -> Stream.concat(
            Stream.of(column),
            asset.columns().stream()
                .filter(declared -> declared.name().equalsIgnoreCase(column))
                .map(Column::logicalName))
        .toList());
  }

  /** Without the logical names of its columns. */
  public static WaiverSubject described(@Nullable ObjectId place, String urn, AssetHeader header) {
    List<String> names = Stream.concat(
            Stream.of(header.name(), header.logicalName()),
            Stream.ofNullable(place).map(ObjectId::name))
        .distinct()
        .toList();
    return new WaiverSubject(
        place == null ? ObjectKind.TABLE : place.kind(),
        place,
        urn,
        header.type(),
        names,
        List::of);
  }

  /** The layer is that of its live tag. */
  public static WaiverSubject undescribed(ObjectId id, @Nullable String layer, boolean view) {
    ObjectId place = id.subject();
    String kind = view ? "view" : place.kind().label();
    return new WaiverSubject(
        place.kind(),
        place,
        null,
        layer != null && place.kind() == ObjectKind.TABLE ? layer : kind,
        List.of(place.name()),
        List::of);
  }

  public WaiverSubject withColumnNames(Function<String, List<String>> others) {
    return new WaiverSubject(kind, place, urn, type, names, others);
  }

  WaiverSubject moved(UnaryOperator<ObjectId> move) {
    return place == null
        ? this
        : new WaiverSubject(kind, move.apply(place), urn, type, names, columnNames);
  }

  Stream<String> urns() {
    return Stream.concat(Stream.ofNullable(urn), names.stream().map(name -> Urns.of(type, name)));
  }

  /** The whole name, and what is left of it without its first parts, down to two. */
  Stream<String> dottedNames() {
    return place == null
        ? Stream.empty()
        : Stream.iterate(
            place.toString(),
            name -> name.contains("."),
            name -> name.substring(name.indexOf('.') + 1));
  }
}
