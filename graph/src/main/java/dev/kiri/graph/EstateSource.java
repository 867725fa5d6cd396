package dev.kiri.graph;

import dev.kiri.catalog.Database;
import dev.kiri.catalog.Digests;
import dev.kiri.catalog.PullInfo;
import dev.kiri.catalog.StoredAssets;
import dev.kiri.catalog.StoredObservations;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.config.AllowedReaders;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.Targets;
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
 * @param placing gives the object that an asset describes in this target, if any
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

  String env() {
    return config == null ? target : config.layout().env();
  }

  public AllowedReaders allowedReaders() {
    return project.allowedReaders().inEnv(env());
  }

  /** The name as the target's catalog spells it. */
  ObjectId stored(ObjectId name) {
    return config == null ? name : Targets.providerOf(config).offlineDialect().stored(name);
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
    builder.addContracts(this);
    return new Estate(
        project.name(),
        target,
        project.governance(),
        Optional.empty(),
        builder.objects(),
        builder.datasets(),
        Map.of(),
        List.of(),
        builder.flows(),
        new TreeMap<>(),
        StoredAccess.NONE);
  }

  public Estate load() {
    StoredObservations live = observations();
    Map<ObjectId, Observed.Tags> tags =
        byPlace(live.all(ObservationKind.TAGS, Observed.Tags.class));
    Map<ObjectId, Observed.ModelTags> modelTags =
        byPlace(live.all(ObservationKind.MODEL_TAGS, Observed.ModelTags.class));
    modelTags.forEach((model, read) -> tags.put(
        model,
        new Observed.Tags(
            model,
            read.tags().entrySet().stream()
                .map(tag -> new Observed.Assignment(null, tag.getKey(), tag.getValue()))
                .toList())));
    Map<ObjectId, Observed.Owned> objects = new HashMap<>();
    Stream.of(ObservationKind.values())
        .filter(ObservationKind::holdsObjects)
        .forEach(kind -> objects.putAll(byPlace(live.all(kind, Observed.Owned.class))));
    Map<ObjectId, DriftState> drift = new HashMap<>();
    if (config != null) {
      Set<Aspect> managed = config.manage();
      live.verifications()
          .forEach((table, last) -> drift.put(table, new DriftState(last, managed)));
    }
    EstateBuilder builder = new EstateBuilder(new DatasetJoin(
        new TagMeanings(project.governance()),
        objects,
        byPlace(live.all(ObservationKind.KEYS, Observed.Keys.class)),
        tags,
        byPlace(live.all(ObservationKind.USAGE, Observed.Usage.class)),
        drift));
    builder.addContracts(this);
    objects.keySet().forEach(builder::datasetAt);
    live.all(ObservationKind.LINEAGE, Observed.Flow.class).forEach(builder::addObserved);
    return new Estate(
        project.name(),
        target,
        project.governance(),
        live.info(),
        builder.objects(),
        builder.datasets(),
        modelTags,
        live.all(ObservationKind.TAG_POLICIES, Observed.TagPolicy.class),
        builder.flows(),
        findingsBeside(builder, drift),
        new StoredAccess(
            byPlace(live.all(ObservationKind.GRANTS, Observed.Grants.class)),
            byPlace(live.all(ObservationKind.POLICIES, Observed.Policies.class)),
            live.all(ObservationKind.GROUPS, Observed.Group.class),
            tags));
  }

  private static SortedMap<String, List<Finding>> findingsBeside(
      EstateBuilder builder, Map<ObjectId, DriftState> drift) {
    SortedMap<String, List<Finding>> findings = new TreeMap<>();
    drift.forEach((place, state) -> findings.put(Dataset.idOf(place), state.findings(null)));
    findings
        .entrySet()
        .removeIf(entry -> entry.getValue().isEmpty() || builder.has(entry.getKey()));
    return findings;
  }

  private static <T extends Observed> Map<ObjectId, T> byPlace(List<T> items) {
    return items.stream()
        .collect(Collectors.toMap(
            Observed::place, Function.identity(), (first, second) -> second, HashMap::new));
  }
}
