package dev.kiri.executor.scope;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run is narrowed to by name: assets, some of their columns, or governed tables that no
 * contract describes.
 */
public final class References {
  private final Filter filter;
  private final Key layerKey;
  private final List<String> names = new ArrayList<>();
  private final Map<Long, Set<String>> columnsByAsset = new HashMap<>();
  private final List<Reference> withoutContract = new ArrayList<>();

  References(Filter filter, AssetStore store, Placer placer, Governance governance) {
    this.filter = filter;
    this.layerKey = Key.tag(null, governance.tagKey(BuiltInTag.LAYER));
    for (Reference reference : filter.references()) {
      new AssetIndex(store.named(reference.nameKeys()), List.of(placer))
          .findOne(reference)
          .or(() -> AssetIndex.placedAt(reference, store.all(), List.of(placer)))
          .ifPresentOrElse(
              asset -> add(reference, asset, store), () -> withoutContract.add(reference));
    }
  }

  /** The folded names of the assets referred to. */
  List<String> names() {
    return names;
  }

  boolean admit(NamedAsset asset) {
    return filter.references().isEmpty() || columnsByAsset.containsKey(asset.id());
  }

  boolean admit(LiveState undescribed) {
    return filter.references().isEmpty()
        || withoutContract.stream().anyMatch(reference -> refersTo(reference, undescribed));
  }

  /** Folded; empty for all. */
  Set<String> columnsOf(NamedAsset asset) {
    return columnsByAsset.getOrDefault(asset.id(), Set.of());
  }

  boolean someLackAContract() {
    return !withoutContract.isEmpty();
  }

  /**
   * Refuses a reference that named no asset unless it names exactly one of the extra tables found.
   */
  public void requireFound(Collection<LiveState> extras) {
    for (Reference reference : withoutContract) {
      List<String> found = extras.stream()
          .filter(live -> refersTo(reference, live))
          .map(live -> live.id().label())
          .sorted()
          .toList();
      if (found.isEmpty()) {
        throw new UsageException(
            "'%s' matches no contract and no governed table; 'kiri catalog list' shows the assets"
                .formatted(reference.text()));
      }
      if (found.size() > 1) {
        throw new UsageException("'%s' is ambiguous; use one of: %s"
            .formatted(reference.text(), String.join(", ", found)));
      }
    }
  }

  /** As much of a table as a reference to it can name. */
  public LiveState identityOf(LiveState live) {
    String layer = layerOf(live);
    return LiveState.of(
        live.id(),
        layer == null ? Map.of() : Map.of(layerKey, layer),
        Structure.NONE,
        Storage.of(live.storage().type(), "", ""),
        Map.of());
  }

  private void add(Reference reference, NamedAsset asset, AssetStore store) {
    if (!asset.header().livesInCatalog()) {
      throw new UsageException(
          "%s is no table: it takes part in lineage only".formatted(asset.urn()));
    }
    if (!filter.admits(asset.header())) {
      throw new UsageException(
          "'%s' matches nothing of the type given".formatted(reference.text()));
    }
    String typed = reference.column();
    Set<String> columns = typed == null
        ? Set.of()
        : Set.of(Names.fold(store.load(asset).requireColumn(typed).name()));
    columnsByAsset.merge(
        asset.id(),
        columns,
        (some, more) -> some.isEmpty() || more.isEmpty()
            ? Set.of()
            : Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet()));
    names.add(Names.fold(asset.header().name()));
  }

  private boolean refersTo(Reference reference, LiveState live) {
    String type = live.id().kind() == ObjectKind.TABLE
        ? requireNonNullElse(layerOf(live), kindOf(live))
        : kindOf(live);
    return reference.column() == null
        && reference.names(live.id())
        && (reference.type() == null || reference.type().equals(type));
  }

  static String kindOf(LiveState live) {
    return live.view() ? "view" : live.id().kind().label();
  }

  @Nullable
  String layerOf(LiveState live) {
    return live.values().get(layerKey);
  }
}
