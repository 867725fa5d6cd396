package dev.kiri.contracts.naming;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.UsageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds assets by the names people give them. */
public final class AssetIndex {
  private final Map<String, List<NamedAsset>> byName = new HashMap<>();
  private final List<Placer> placers;

  /** The placers are those of the targets whose dotted names count. */
  public AssetIndex(Collection<NamedAsset> assets, List<Placer> placers) {
    this.placers = List.copyOf(placers);
    for (NamedAsset asset : assets) {
      Stream.of(asset.header().name(), asset.header().logicalName())
          .map(Names::fold)
          .distinct()
          .forEach(
              key -> byName.computeIfAbsent(key, unused -> new ArrayList<>()).add(asset));
    }
  }

  /** Every asset that the reference may mean, by URN. */
  public List<NamedAsset> find(Reference reference) {
    List<NamedAsset> candidates = reference.nameKeys().stream()
        .flatMap(key -> byName.getOrDefault(key, List.of()).stream())
        .distinct()
        .sorted(Comparator.comparing(NamedAsset::urn))
        .toList();
    String type = reference.type();
    if (type == null) {
      List<NamedAsset> found = candidates.stream()
          .filter(asset -> isCalled(asset, reference.name()) || livesAt(asset, reference))
          .toList();
      // A source may give the full name of a table that is described too, and that name means the
      // table.
      List<NamedAsset> tables =
          found.stream().filter(asset -> asset.header().isTable()).toList();
      return tables.isEmpty() || ObjectId.parseTable(reference.name()).isEmpty() ? found : tables;
    }
    List<NamedAsset> exact = candidates.stream()
        .filter(asset -> asset.urn().equals(Urns.of(type, reference.name())))
        .toList();
    return exact.isEmpty()
        ? candidates.stream()
            .filter(
                asset -> asset.header().type().equals(type) && isCalled(asset, reference.name()))
            .toList()
        : exact;
  }

  /** The one asset that a user's reference means, if any. An ambiguous reference is refused. */
  public Optional<NamedAsset> findOne(Reference reference) {
    List<NamedAsset> found = find(reference);
    if (found.size() > 1) {
      throw new UsageException(
          "'%s' is ambiguous; use one of: %s".formatted(reference.text(), urnsOf(found)));
    }
    return found.stream().findFirst();
  }

  /**
   * The catalog, schema, volume or model with this whole live name. No index by name finds it where
   * that differs from its contract's, as shop_dev does from shop.
   */
  public static Optional<NamedAsset> placedAt(
      Reference reference, List<NamedAsset> all, List<Placer> placers) {
    return all.stream()
        .filter(asset -> asset.header().livesInCatalog() && !asset.header().isTable())
        .filter(asset -> placers.stream()
            .flatMap(placer -> placer.tryPlace(asset.header()).stream())
            .anyMatch(reference::namesInFull))
        .findFirst();
  }

  static String urnsOf(List<NamedAsset> assets) {
    return assets.stream().map(NamedAsset::urn).collect(joining(", "));
  }

  private static boolean isCalled(NamedAsset asset, String name) {
    return asset.header().name().equalsIgnoreCase(name)
        || asset.header().logicalName().equalsIgnoreCase(name);
  }

  private boolean livesAt(NamedAsset asset, Reference reference) {
    AssetHeader header = asset.header();
    Placement.Place qualifier = header.placement().qualifier();
    if (qualifier != null
        && reference.names(ObjectId.ofTable(
            requireNonNullElse(qualifier.catalog(), ""),
            requireNonNullElse(qualifier.schema(), ""),
            header.name()))) {
      return true;
    }
    return header.livesInCatalog()
        && placers.stream()
            .anyMatch(placer -> placer.tryPlace(header).stream()
                .flatMap(id -> Stream.of(id, placer.unwrapped(id)))
                .anyMatch(reference.inEnv(placer.env())::names));
  }
}
