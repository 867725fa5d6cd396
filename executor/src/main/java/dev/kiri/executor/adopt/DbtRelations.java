package dev.kiri.executor.adopt;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.dbt.DbtManifest;
import dev.kiri.contracts.dbt.DbtNode;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.planner.live.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds each node of a manifest its table on the target, and the contract that describes that. */
final class DbtRelations {
  private final Placer placer;
  private final Dialect dialect;
  private final Consumer<String> warnings;
  private final List<DbtNode> built;

  /** The target's catalog; empty if it has none, or several. */
  private final String home;

  private final Map<ObjectId, NamedAsset> contractsByTable = new HashMap<>();
  private final Map<String, List<NamedAsset>> contractsByNode = new TreeMap<>();
  private final Map<String, List<NamedAsset>> sourcesByName = new HashMap<>();
  private final Map<String, DbtRelation> byNode = new HashMap<>();
  private final List<DbtRelation> all = new ArrayList<>();

  DbtRelations(
      DbtManifest manifest,
      AssetStore assets,
      Placer placer,
      Dialect dialect,
      Consumer<String> warnings) {
    this.placer = placer;
    this.dialect = dialect;
    this.warnings = warnings;
    this.home = placer.catalogPattern().contains("*") ? "" : placer.catalogPattern();
    List<DbtNode> nodes = manifest.nodes().values().stream()
        .filter(node -> node.kind() != DbtNode.Kind.EPHEMERAL)
        .sorted(Comparator.comparing(node -> node.kind() == DbtNode.Kind.SOURCE))
        .toList();
    this.built =
        nodes.stream().filter(node -> node.kind() != DbtNode.Kind.SOURCE).toList();
    index(assets, manifest);
    Function<DbtNode, ObjectId> tableOf =
        inContractsEnvironment(nodes, inTargetsCatalog().andThen(inWrapper()));
    Map<String, Long> namesakes = nodes.stream()
        .filter(node -> node.kind() == DbtNode.Kind.SOURCE)
        .collect(Collectors.groupingBy(node -> Names.fold(node.name()), Collectors.counting()));
    nodes.stream()
        .collect(Collectors.groupingBy(
            node -> tableOf.apply(node).lowerCase(), TreeMap::new, Collectors.toList()))
        .forEach((folded, same) -> {
          DbtNode first = same.get(0);
          NamedAsset contract = contractsByTable.get(folded);
          if (contract == null && first.kind() == DbtNode.Kind.SOURCE) {
            contract = sourceContract(
                folded, same, namesakes.getOrDefault(folded.name(), 0L) == same.size());
          }
          ObjectId table = tableOf.apply(first);
          DbtRelation relation = new DbtRelation(table, placer.unwrapped(table), same, contract);
          all.add(relation);
          same.forEach(node -> byNode.put(node.id(), relation));
        });
  }

  /** By table. */
  List<DbtRelation> all() {
    return all;
  }

  DbtRelation of(DbtNode node) {
    return requireNonNull(byNode.get(node.id()));
  }

  /** The contracts that came from this dbt project, and whose tables it no longer names. */
  List<NamedAsset> abandoned() {
    Set<Long> matched = all.stream()
        .flatMap(relation -> Stream.ofNullable(relation.contract()))
        .map(NamedAsset::id)
        .collect(Collectors.toSet());
    return contractsByNode.values().stream()
        .flatMap(List::stream)
        .filter(contract -> !matched.contains(contract.id()))
        .toList();
  }

  private void index(AssetStore assets, DbtManifest manifest) {
    Set<String> packages = manifest.nodes().keySet().stream()
        .flatMap(id -> DbtManifest.packageOf(id).stream())
        .collect(Collectors.toSet());
    for (NamedAsset asset : assets.all()) {
      AssetHeader header = asset.header();
      if (header.kind().isColumnless()) {
        continue;
      }
      if (header.isTable()) {
        placer.tryPlace(header).ifPresent(id -> {
          contractsByTable.put(id.lowerCase(), asset);
          contractsByTable.putIfAbsent(placer.unwrapped(id).lowerCase(), asset);
        });
      } else {
        add(sourcesByName, Names.fold(header.name()), asset);
      }
      Stated id = assets.load(asset).contractId();
      if (id != null
          && DbtManifest.packageOf(id.value()).filter(packages::contains).isPresent()) {
        add(contractsByNode, id.value(), asset);
      }
    }
  }

  /** If dbt builds nothing in the target's catalog, its main database stands for that. */
  private Function<DbtNode, ObjectId> inTargetsCatalog() {
    Map<String, Long> uses = built.stream()
        .collect(Collectors.groupingBy(
            node -> Names.fold(node.database()), TreeMap::new, Collectors.counting()));
    String main = home.isEmpty() || uses.isEmpty() || uses.containsKey(Names.fold(home))
        ? ""
        : Collections.max(uses.entrySet(), Map.Entry.comparingByValue()).getKey();
    if (!main.isEmpty()) {
      warnings.accept("dbt builds in '%s', which is taken to stand for the target's catalog, '%s'"
          .formatted(main, home));
    }
    return node -> dialect.stored(ObjectId.ofTable(
        Stream.of("", main, home).anyMatch(node.database()::equalsIgnoreCase)
            ? home
            : node.database(),
        node.schema(),
        node.name()));
  }

  /**
   * On a target that wraps schemas, a manifest that shows no sign of the wrapper is production's,
   * and gives the contracts' own schemas.
   */
  private UnaryOperator<ObjectId> inWrapper() {
    // dbt builds a model that names no schema in the wrapper's bare prefix.
    boolean needsWrapping = placer
        .wrapper()
        .filter(wrapper -> built.stream()
            .flatMap(node -> Stream.of(node.schema(), node.schema() + "_any"))
            .allMatch(schema -> wrapper.unwrap(schema).isEmpty()))
        .isPresent();
    return table ->
        needsWrapping ? placer.tryPlace(placedAt(table)).map(dialect::stored).orElse(table) : table;
  }

  private static AssetHeader placedAt(ObjectId table) {
    return new AssetHeader(
        new Location("", 0),
        table.name(),
        table.name(),
        AssetHeader.Kind.TABLE,
        null,
        null,
        AssetHeader.Status.ACTIVE,
        new Placement(new Placement.Place(table.catalog(), table.schema(), 0), List.of(), null));
  }

  /**
   * A manifest from a developer's or a pull request's build has most of its models in other schemas
   * than their contracts do. They are the same models, and a new one goes where its neighbours are.
   */
  private Function<DbtNode, ObjectId> inContractsEnvironment(
      List<DbtNode> nodes, Function<DbtNode, ObjectId> tableOf) {
    Map<ObjectId, ObjectId> places = new HashMap<>();
    int inPlace = 0;
    int elsewhere = 0;
    for (DbtNode node : nodes) {
      ObjectId table = tableOf.apply(node).lowerCase();
      Optional<ObjectId> described = contractsByNode.getOrDefault(node.id(), List.of()).stream()
          .filter(contract -> contract.header().isTable())
          .flatMap(contract -> placer.tryPlace(contract.header()).stream())
          .filter(other -> other.name().equalsIgnoreCase(table.name()))
          .findFirst();
      if (node.kind() == DbtNode.Kind.SOURCE) {
        // Environments often share their sources, so those do not tell which one this is.
        described.ifPresent(other -> places.putIfAbsent(table, other.parent()));
      } else if (described.isPresent() && contractsByTable.containsKey(table)) {
        inPlace++;
      } else if (described.isPresent()) {
        elsewhere++;
        places.put(table, described.get().parent());
        places.putIfAbsent(table.parent(), described.get().parent());
      }
    }
    if (elsewhere <= inPlace) {
      return tableOf;
    }
    warnings.accept(
        "the manifest seems to be of another environment, since most models are in other schemas than their contracts say; the contracts keep their places");
    return tableOf.andThen(table -> {
      ObjectId folded = table.lowerCase();
      return dialect.stored(places
          .getOrDefault(folded, places.getOrDefault(folded.parent(), table.parent()))
          .child(ObjectKind.TABLE, table.name()));
    });
  }

  /**
   * A lineage-only contract: one that dbt gave, else one with the same place, else the only one
   * with the same name.
   */
  private @Nullable NamedAsset sourceContract(
      ObjectId table, List<DbtNode> nodes, boolean onlyOfItsName) {
    List<NamedAsset> namesakes = sourcesByName.getOrDefault(table.name(), List.of());
    Stream<NamedAsset> given = nodes.stream()
        .flatMap(node -> contractsByNode.getOrDefault(node.id(), List.of()).stream())
        .filter(namesakes::contains);
    Stream<NamedAsset> placed = namesakes.stream().filter(contract -> {
      Placement placement = contract.header().placement();
      Placement.Place place =
          placement.stated() == null ? placement.qualifier() : placement.stated();
      return place == null
          ? onlyOfItsName && namesakes.size() == 1
          : nodes.get(0).schema().equalsIgnoreCase(place.schema())
              && (place.catalog() == null
                  || Stream.of(table.catalog(), nodes.get(0).database())
                      .anyMatch(place.catalog()::equalsIgnoreCase));
    });
    return Stream.concat(given, placed).findFirst().orElse(null);
  }

  private static void add(Map<String, List<NamedAsset>> index, String key, NamedAsset asset) {
    index.computeIfAbsent(key, unused -> new ArrayList<>()).add(asset);
  }
}
