package dev.kiri.catalog;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Layout;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.SchemaWrapper;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the table that a user names, whether or not a contract describes it. */
public record TableLookup(OpenProject local, Layout layout) {
  /** Where the target's catalog or schema depends on the table, a contract has to say. */
  public ObjectId complete(String typed) {
    List<String> parts = List.of(typed.split("\\.", -1));
    if (parts.size() > 3 || parts.contains("")) {
      throw new UsageException(
          "'%s' is no table's name; write CATALOG.SCHEMA.TABLE".formatted(typed));
    }
    String table = parts.get(parts.size() - 1);
    Optional<String> catalog =
        parts.size() == 3 ? Optional.of(parts.get(0)) : fixed(layout.catalog());
    Optional<String> schema =
        parts.size() > 1 ? Optional.of(parts.get(parts.size() - 2)) : fixed(layout.schema());
    if (catalog.isPresent() && schema.isPresent()) {
      return ObjectId.ofTable(catalog.get(), schema.get(), table);
    }
    List<ObjectId> described = named(table)
        .filter(asset -> asset.header().livesInCatalog())
        .flatMap(asset -> placeOf(asset).stream())
        .filter(place -> parts.size() == 1 || place.schema().equalsIgnoreCase(parts.get(0)))
        .distinct()
        .sorted()
        .toList();
    if (described.size() != 1) {
      throw new UsageException(
          described.isEmpty()
              ? "neither the target nor a contract says where '%s' is; write CATALOG.SCHEMA.TABLE"
                  .formatted(typed)
              : "'%s' could be any of %s".formatted(typed, described));
    }
    return described.get(0);
  }

  /**
   * The table's, its schema's and its catalog's. Errs towards too many. The same schema and name in
   * another catalog is taken for another environment's table, and a contract with no place in this
   * target may describe any.
   */
  public List<Asset> contractsOf(ObjectId table) {
    List<NamedAsset> own = named(table.name())
        .filter(asset -> placeOf(asset)
            .map(place -> mayBeTheSame(place, table.schema()))
            .orElse(asset.header().livesInCatalog()))
        .toList();
    List<String> catalogs = Stream.concat(
            Stream.of(table), own.stream().flatMap(asset -> placeOf(asset).stream()))
        .map(ObjectId::catalog)
        .toList();
    Stream<NamedAsset> around = local.assets().all().stream().filter(asset -> switch (asset
        .header()
        .kind()) {
      case SCHEMA -> isCalled(asset, table.schema());
      case CATALOG -> catalogs.stream().anyMatch(catalog -> isCalled(asset, catalog));
      default -> false;
    });
    return Stream.concat(own.stream(), around).map(local.assets()::load).toList();
  }

  private boolean isCalled(NamedAsset container, String name) {
    return container.header().livesInCatalog()
        && placeOf(container)
            .map(place -> place.kind() == ObjectKind.SCHEMA
                ? mayBeTheSame(place, name)
                : place.name().equalsIgnoreCase(name))
            .orElse(container.header().name().equalsIgnoreCase(name));
  }

  /** Under a wrapper, the schema may be the unwrapped one or another developer's. */
  private boolean mayBeTheSame(ObjectId place, String schema) {
    String own = SchemaWrapper.of(layout)
        .flatMap(wrapper -> wrapper.unwrap(place.schema()))
        .orElse(null);
    return own == null
        ? place.schema().equalsIgnoreCase(schema)
        : Names.fold(schema).contains(Names.fold(own));
  }

  private Stream<NamedAsset> named(String table) {
    return local.assets().named(List.of(Names.fold(table))).stream()
        .filter(asset -> asset.header().name().equalsIgnoreCase(table)
            && !asset.header().kind().isColumnless());
  }

  private Optional<ObjectId> placeOf(NamedAsset asset) {
    return new Placer(layout, local.project().environmentForContracts()).tryPlace(asset.header());
  }

  private Optional<String> fixed(@Nullable String template) {
    return Optional.ofNullable(template)
        .map(text -> text.replace("{env}", layout.env()))
        .filter(text -> !text.contains("{"));
  }
}
