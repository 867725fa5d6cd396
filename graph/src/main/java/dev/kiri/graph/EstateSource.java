package dev.kiri.graph;

import dev.kiri.catalog.Database;
import dev.kiri.catalog.Digests;
import dev.kiri.catalog.PullInfo;
import dev.kiri.catalog.StoredAssets;
import dev.kiri.catalog.StoredObservations;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds one target's estate from the local catalog.
 *
 * @param placing gives the table that an asset describes in this target, if any
 * @param config null in a project without a target
 */
public record EstateSource(
    Project project,
    Database database,
    String target,
    Function<AssetHeader, Optional<ObjectId>> placing,
    @Nullable TargetConfig config) {
  public StoredObservations observations() {
    return new StoredObservations(database, target);
  }

  /** Changes whenever the estate would, and costs far less than loading it. */
  public String fingerprint() {
    Optional<PullInfo> pull = observations().info();
    List<Object> parts = List.of(
        project.name(),
        target,
        config == null ? "" : List.of(config.layout(), new TreeSet<>(config.manage())),
        new StoredAssets(database).revision(),
        pull.map(PullInfo::pulledAt),
        pull.map(PullInfo::verifiedAt));
    return Digests.uuid(parts.toString());
  }

  /** As if the catalog had never been read. */
  public Estate loadDeclared() {
    EstateBuilder builder = new EstateBuilder(new DatasetJoin(
        new TagMeanings(project.governance()), Map.of(), Map.of(), Map.of(), Map.of(), Map.of()));
    builder.addContracts(new StoredAssets(database), placing);
    return new Estate(
        project.name(),
        target,
        project.governance(),
        Optional.empty(),
        List.of(),
        List.of(),
        Map.of(),
        builder.datasets(),
        List.of(),
        List.of(),
        builder.flows(),
        new TreeMap<>());
  }

  public Estate load() {
    StoredObservations live = observations();
    Map<ObjectId, Observed.Tags> tags =
        byPlace(live.all(ObservationKind.TAGS, Observed.Tags.class));
    Map<ObjectId, Observed.Table> tables =
        byPlace(live.all(ObservationKind.TABLES, Observed.Table.class));
    Map<ObjectId, DriftState> drift = new HashMap<>();
    if (config != null) {
      Set<Aspect> managed = config.manage();
      live.verifications()
          .forEach((table, last) -> drift.put(table, new DriftState(last, managed)));
    }
    EstateBuilder builder = new EstateBuilder(new DatasetJoin(
        new TagMeanings(project.governance()),
        tables,
        byPlace(live.all(ObservationKind.KEYS, Observed.Keys.class)),
        tags,
        byPlace(live.all(ObservationKind.USAGE, Observed.Usage.class)),
        drift));
    builder.addContracts(new StoredAssets(database), placing);
    tables.keySet().forEach(builder::datasetAt);
    live.all(ObservationKind.LINEAGE, Observed.Flow.class).forEach(builder::addObserved);
    List<Dataset> datasets = builder.datasets();

    Map<ObjectId, Observed.ModelTags> modelTags =
        byPlace(live.all(ObservationKind.MODEL_TAGS, Observed.ModelTags.class));
    List<RegisteredModel> models = live.all(ObservationKind.MODELS, Observed.Model.class).stream()
        .map(model -> new RegisteredModel(model, modelTags.get(model.place())))
        .toList();

    Stream<ObjectId> objects = Stream.concat(
        datasets.stream().flatMap(dataset -> Stream.ofNullable(dataset.table())),
        models.stream().map(model -> model.model().place()));
    List<Observed.Container> schemas = containers(
        live.all(ObservationKind.SCHEMAS, Observed.Container.class), objects.map(ObjectId::parent));
    List<Observed.Container> catalogs = containers(
        live.all(ObservationKind.CATALOGS, Observed.Container.class),
        schemas.stream().map(schema -> ObjectId.ofCatalog(schema.place().catalog())));
    Map<ObjectId, List<Observed.Assignment>> containerTags = new TreeMap<>();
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
        live.all(ObservationKind.TAG_POLICIES, Observed.TagPolicy.class),
        builder.flows(),
        findingsBeside(datasets, drift));
  }

  private static SortedMap<String, List<Finding>> findingsBeside(
      List<Dataset> datasets, Map<ObjectId, DriftState> drift) {
    SortedMap<String, List<Finding>> findings = new TreeMap<>();
    drift.forEach((table, state) -> findings.put(table.toString(), state.findings(null)));
    datasets.forEach(dataset -> findings.remove(dataset.id()));
    findings.values().removeIf(List::isEmpty);
    return findings;
  }

  private static List<Observed.Container> containers(
      List<Observed.Container> pulled, Stream<ObjectId> implied) {
    Map<ObjectId, Observed.Container> all = new TreeMap<>(byPlace(pulled));
    implied.forEach(
        place -> all.putIfAbsent(place, new Observed.Container(place, "", "", new TreeMap<>())));
    return List.copyOf(all.values());
  }

  private static <T extends Observed> Map<ObjectId, T> byPlace(List<T> items) {
    return items.stream().collect(Collectors.toMap(Observed::place, Function.identity()));
  }
}
