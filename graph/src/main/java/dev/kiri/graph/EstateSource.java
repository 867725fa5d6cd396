package dev.kiri.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kiri.catalog.Database;
import dev.kiri.catalog.LiveState;
import dev.kiri.catalog.PullInfo;
import dev.kiri.catalog.StoredAssets;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Place;
import dev.kiri.planner.observed.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds one target's estate from the local catalog.
 *
 * @param placing gives the table that an asset describes in this target, if any
 * @param settings stands for the target's settings in the fingerprint
 */
public record EstateSource(
    Project project,
    Database database,
    String target,
    Function<AssetHeader, Optional<TableName>> placing,
    String settings) {
  /** Changes whenever the estate would, and costs far less than loading it. */
  public String fingerprint() {
    Optional<PullInfo> pull = new LiveState(database, target).info();
    StoredAssets store = new StoredAssets(database);
    // Variables in a contract's servers can move its table with no change to any file.
    List<Optional<TableName>> movable = store.all().stream()
        .map(NamedAsset::header)
        .filter(header -> !header.placement().servers().isEmpty())
        .map(placing)
        .toList();
    List<Object> parts = List.of(
        project.name(),
        target,
        settings,
        store.revision(),
        movable,
        pull.map(PullInfo::pulledAt),
        pull.map(PullInfo::verifiedAt));
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
  }

  public Estate load() {
    LiveState live = new LiveState(database, target);
    Map<Place, Observed.Tags> tags = byPlace(live.all(Source.TAGS, Observed.Tags.class));
    Map<Place, Observed.Table> tables = byPlace(live.all(Source.TABLES, Observed.Table.class));
    Assembly assembly = new Assembly(new DatasetJoin(
        new TagMeanings(project.governance()),
        tables,
        byPlace(live.all(Source.KEYS, Observed.Keys.class)),
        tags,
        byPlace(live.all(Source.USAGE, Observed.Usage.class)),
        live.findings()));
    assembly.addContracts(new StoredAssets(database), placing);
    tables.keySet().forEach(assembly::datasetAt);
    live.all(Source.LINEAGE, Observed.Flow.class).forEach(assembly::addObserved);
    List<Dataset> datasets = assembly.datasets();

    Map<Place, Observed.ModelTags> labels =
        byPlace(live.all(Source.MODEL_TAGS, Observed.ModelTags.class));
    List<RegisteredModel> models = live.all(Source.MODELS, Observed.Model.class).stream()
        .map(model -> new RegisteredModel(model, labels.get(model.place())))
        .toList();

    Stream<Place> objects = Stream.concat(
        datasets.stream().flatMap(dataset -> Stream.ofNullable(dataset.table())).map(Place::of),
        models.stream().map(model -> model.model().place()));
    List<Observed.Container> schemas = containers(
        live.all(Source.SCHEMAS, Observed.Container.class),
        objects.map(place -> Place.of(place.catalog(), place.schema())));
    List<Observed.Container> catalogs = containers(
        live.all(Source.CATALOGS, Observed.Container.class),
        schemas.stream().map(schema -> Place.of(schema.place().catalog())));
    Map<Place, List<Observed.Assignment>> containerTags = new TreeMap<>();
    tags.values().stream()
        .filter(found -> found.place().object().isEmpty())
        .forEach(found -> containerTags.put(found.place(), found.assignments()));

    return new Estate(
        project.name(),
        target,
        project.governance(),
        live.info(),
        catalogs,
        schemas,
        containerTags,
        datasets,
        models,
        live.all(Source.TAG_POLICIES, Observed.TagPolicy.class),
        assembly.flows());
  }

  private static List<Observed.Container> containers(
      List<Observed.Container> pulled, Stream<Place> implied) {
    Map<Place, Observed.Container> all = new TreeMap<>(byPlace(pulled));
    implied.forEach(
        place -> all.putIfAbsent(place, new Observed.Container(place, "", "", new TreeMap<>())));
    return List.copyOf(all.values());
  }

  private static <T extends Observed> Map<Place, T> byPlace(List<T> items) {
    return items.stream().collect(Collectors.toMap(Observed::place, Function.identity()));
  }
}
