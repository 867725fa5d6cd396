package dev.kiri.executor.adopt;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.LineageRef;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.dbt.DbtManifest;
import dev.kiri.contracts.editing.ContractEdit;
import dev.kiri.contracts.naming.AssetIndex;
import dev.kiri.contracts.naming.LineageResolver;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.executor.scope.TargetScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spells dbt's lineage in a project that is about to gain contracts. An ambiguous name would stop
 * every command, and a new contract can make an old name so.
 */
final class DbtLineage {
  private final DbtManifest manifest;
  private final DbtRelations relations;
  private final Placer placer;
  private final AssetIndex before;
  private final AssetIndex after;
  private final Map<Long, NamedAsset> assetsById = new HashMap<>();
  private final Map<ObjectId, Long> idsByTable = new HashMap<>();
  private final Map<Long, ObjectId> newTablesById = new HashMap<>();
  private final Set<String> fullNames = new HashSet<>();
  private final Set<Long> knownToDbt = new HashSet<>();

  /** @param fresh the headers of the contracts that are to be written, by table */
  DbtLineage(
      TargetScope scope,
      DbtManifest manifest,
      DbtRelations relations,
      List<NamedAsset> existing,
      Map<ObjectId, AssetHeader> fresh) {
    this.manifest = manifest;
    this.relations = relations;
    this.placer = scope.placer();
    // Where a schema or volume shares a table's name, lineage means the table.
    List<NamedAsset> assets = existing.stream()
        .filter(asset -> !asset.header().kind().isColumnless())
        .collect(Collectors.toCollection(ArrayList::new));
    List<Placer> placers = Placer.forEachTarget(scope.project());
    this.before = new AssetIndex(assets, placers);
    for (DbtRelation relation : relations.all()) {
      AssetHeader header = fresh.get(relation.table());
      if (relation.contract() != null) {
        idsByTable.put(relation.table(), relation.contract().id());
      } else if (header != null) {
        long id = -1L - newTablesById.size();
        assets.add(new NamedAsset(id, "", header));
        idsByTable.put(relation.table(), id);
        newTablesById.put(id, relation.table());
      }
      fullNames.add(Names.fold(relation.fullName()));
    }
    Urns.assign(assets).forEach(asset -> assetsById.put(asset.id(), asset));
    this.after = new AssetIndex(assetsById.values(), placers);
    knownToDbt.addAll(idsByTable.values());
    relations.abandoned().forEach(asset -> knownToDbt.add(asset.id()));
  }

  /** A name for each table that the relation selects from. */
  List<String> upstreamOf(DbtRelation relation) {
    return parentsOf(relation).stream().map(this::nameOf).sorted().toList();
  }

  /** The new tables whose contracts would make a name in an asset's lineage ambiguous. */
  List<ObjectId> rivalsFor(NamedAsset asset, LineageRef written) {
    List<NamedAsset> found = find(after, asset, written);
    return found.size() < 2
        ? List.of()
        : found.stream()
            .flatMap(other -> Stream.ofNullable(newTablesById.get(other.id())))
            .toList();
  }

  /** A name that means what this one does, and still will. Only a table's own list is respelt. */
  Optional<String> respelling(NamedAsset asset, LineageRef written) {
    List<NamedAsset> found = find(before, asset, written);
    return written.column() == null && found.size() == 1
        ? nameOf(found.get(0).id())
        : Optional.empty();
  }

  /**
   * Respells the names that would become ambiguous. Given the asset's relation, it also adds what
   * dbt selects from, and removes those of dbt's tables that it does not.
   */
  Optional<ContractEdit> refresh(
      NamedAsset asset, List<LineageRef> lineage, @Nullable DbtRelation relation) {
    List<DbtRelation> parents = relation == null ? List.of() : parentsOf(relation);
    Set<DbtRelation> missing = new HashSet<>(parents);
    // dbt knows nothing of where a source or a seed comes from.
    boolean statesAll =
        relation != null && !relation.isSource() && !relation.node().id().startsWith("seed.");
    SortedSet<String> added = new TreeSet<>();
    SortedSet<String> removed = new TreeSet<>();
    for (LineageRef written : lineage) {
      Optional<Long> meant = Stream.of(before, after)
          .map(index -> find(index, asset, written))
          .filter(found -> found.size() == 1)
          .map(found -> found.get(0).id())
          .findFirst();
      List<DbtRelation> named = parents.stream()
          .filter(parent -> meant.isPresent()
              ? meant.get().equals(idsByTable.get(parent.table()))
              : written.text().equalsIgnoreCase(parent.fullName()))
          .toList();
      named.forEach(missing::remove);
      boolean isDbts = meant
          .map(knownToDbt::contains)
          .orElseGet(() -> fullNames.contains(Names.fold(written.text())));
      if (statesAll && named.isEmpty() && isDbts && written.column() == null) {
        removed.add(written.text());
      } else if (!rivalsFor(asset, written).isEmpty()) {
        respelling(asset, written).ifPresent(name -> {
          removed.add(written.text());
          added.add(name);
        });
      }
    }
    missing.forEach(parent -> added.add(nameOf(parent)));
    return added.isEmpty() && removed.isEmpty()
        ? Optional.empty()
        : Optional.of(new ContractEdit.ChangeList(
            null, "kiri.lineage.upstream", List.copyOf(added), List.copyOf(removed)));
  }

  /** One that has no contract goes by its full name, and counts only if that means no other. */
  private List<DbtRelation> parentsOf(DbtRelation relation) {
    return manifest.upstreamOf(relation.node()).stream()
        .map(relations::of)
        .distinct()
        .filter(parent -> !parent.equals(relation))
        .filter(parent -> nameOf(idsByTable.get(parent.table())).isPresent()
            || after.find(Reference.parse(parent.fullName())).isEmpty())
        .toList();
  }

  private String nameOf(DbtRelation relation) {
    return nameOf(idsByTable.get(relation.table())).orElse(relation.fullName());
  }

  private Optional<String> nameOf(@Nullable Long id) {
    NamedAsset asset = assetsById.get(id);
    return Stream.ofNullable(asset)
        .flatMap(found -> namesOf(found.header()))
        .filter(name -> after.find(Reference.parse(name)).equals(List.of(asset)))
        .findFirst();
  }

  /**
   * First come the names that hold in every environment, and that still mean one asset if plain
   * adopt later describes a source's table.
   */
  private Stream<String> namesOf(AssetHeader header) {
    String urn = Urns.of(header.type(), header.name());
    Placement placement = header.placement();
    List<ObjectId> tables = Stream.concat(
            Stream.of(placement.qualifier(), placement.stated())
                .filter(Objects::nonNull)
                .map(place -> ObjectId.ofTable(
                    requireNonNullElse(place.catalog(), ""),
                    requireNonNullElse(place.schema(), ""),
                    header.name())),
            placer.tryPlace(header).stream())
        .toList();
    List<String> names = new ArrayList<>();
    if (header.isTable()) {
      names.add(header.name());
    }
    if (header.layer() != null) {
      names.add(urn);
    }
    if (header.isTable()) {
      tables.forEach(table -> names.add(table.schema() + "." + table.name()));
    }
    tables.forEach(table -> names.add(String.join(".", table.parts())));
    names.add(urn);
    return names.stream();
  }

  private static List<NamedAsset> find(AssetIndex index, NamedAsset asset, LineageRef written) {
    return LineageResolver.assetNamedBy(written).stream()
        .flatMap(reference -> index.find(reference).stream())
        .filter(other -> other.id() != asset.id())
        .toList();
  }
}
