package dev.kiri.executor.scope;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Reference;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user narrowed a run to. It narrows the contracts and the catalog alike.
 *
 * @param types layers or kinds of object; empty for all
 * @param references empty for all
 */
public record Filter(Set<String> types, List<Reference> references, Subset subset) {
  public static final Filter NONE = new Filter(Set.of(), List.of(), new Subset.Everything());
  public static final List<String> TYPES = List.of(
      "source", "bronze", "silver", "gold", "table", "view", "catalog", "schema", "volume",
      "model");

  public boolean admits(AssetHeader asset) {
    return admitsType(
        asset.layer() == null ? null : asset.layer().label(),
        asset.livesInCatalog() ? asset.kind().label() : null);
  }

  /** A layer can hold objects of any kind. */
  boolean mayAdmit(ObjectKind kind) {
    return admitsType(null, kind.label())
        || (kind == ObjectKind.TABLE && types.contains("view"))
        || types.stream().anyMatch(type -> Layer.labelled(type) != null);
  }

  boolean admitsType(@Nullable String layer, @Nullable String kind) {
    return types.isEmpty()
        || (layer != null && types.contains(layer))
        || (kind != null && types.contains(kind));
  }
}
