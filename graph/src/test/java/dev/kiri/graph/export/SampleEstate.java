package dev.kiri.graph.export;

import dev.kiri.catalog.PullExtents;
import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.DriftState;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.RegisteredModel;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.PullCoverage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the estate that the tests of the exports need, as if all of it had been pulled. */
public final class SampleEstate {
  public static final String AWKWARD =
      "</script><script>alert(1)</script><!-- a | b \"c\" 'd' `e` \\ $mark {{policy}}\n# two\n- [x](y) åäö 😀";

  private final String project;
  private final List<Dataset> datasets = new ArrayList<>();
  private final List<Flow> flows = new ArrayList<>();
  private final List<RegisteredModel> models = new ArrayList<>();
  private final List<Observed.TagPolicy> policies = new ArrayList<>();

  public SampleEstate(String project) {
    this.project = project;
  }

  /** A live table with the key {@code id} and the column {@code email}, tagged as sensitive. */
  public SampleEstate table(
      String schema, String name, String comment, Structure.ForeignKey... keys) {
    ObjectId table = ObjectId.ofTable("acme", schema, name);
    Structure.Member id = new Structure.Member("id", "bigint", false, "", null, List.of());
    Structure.Member email =
        new Structure.Member("email", "string", true, comment, null, List.of());
    datasets.add(new Dataset(
        table.toString(),
        name,
        table,
        null,
        null,
        new Observed.Table(
            table,
            "MANAGED",
            "DELTA",
            "data@example.com",
            comment,
            "",
            new TreeMap<>(),
            List.of(id, email),
            List.of(),
            List.of(),
            List.of()),
        schema,
        null,
        "confidential",
        true,
        new TreeMap<>(Map.of("kiri_layer", schema)),
        List.of(
            new Attribute("id", null, null, id, null, false, new TreeMap<>()),
            new Attribute(
                "email",
                null,
                null,
                email,
                "confidential",
                true,
                new TreeMap<>(Map.of("sensitivity", "pii")))),
        List.of("id"),
        List.of(keys),
        null,
        DriftState.UNKNOWN));
    return this;
  }

  /** Observed lineage between two tables and their {@code email} columns. */
  public SampleEstate flow(String from, String to) {
    flows.add(new Flow(new Flow.End(from, null), new Flow.End(to, null), false, true));
    flows.add(new Flow(new Flow.End(from, "email"), new Flow.End(to, "email"), false, true));
    return this;
  }

  /** Lineage between two tables that only a contract speaks of. */
  public SampleEstate declaredFlow(String from, String to) {
    flows.add(new Flow(new Flow.End(from, null), new Flow.End(to, null), true, false));
    return this;
  }

  /** With one version, the champion. */
  public SampleEstate model(String schema, String name) {
    ObjectId place = new ObjectId(ObjectKind.MODEL, "acme", schema, name);
    models.add(new RegisteredModel(
        new Observed.Model(
            place,
            "ml@example.com",
            "",
            List.of(new Observed.Version(3, "READY", "run-7", "", ""))),
        new Observed.ModelTags(place, new TreeMap<>(Map.of("champion", 3L)), new TreeMap<>())));
    return this;
  }

  public SampleEstate policy(String key, String... values) {
    policies.add(new Observed.TagPolicy(key, "", List.of(values)));
    return this;
  }

  public Estate pulled() {
    return pulledWithin(ObjectId.ROOT);
  }

  public Estate pulledWithin(ObjectId scope) {
    Map<ObservationKind, Set<ObjectId>> read = Stream.of(ObservationKind.values())
        .collect(Collectors.toMap(source -> source, source -> Set.of(scope)));
    return estate(Optional.of(new PullInfo(
        "https://catalog.example.com",
        "databricks",
        "aws:us-west-2:abc-123",
        Instant.now(),
        null,
        new PullCoverage(read, List.of()),
        PullExtents.NONE)));
  }

  public Estate neverPulled() {
    return estate(Optional.empty());
  }

  private Estate estate(Optional<PullInfo> pull) {
    List<ObjectId> schemas = datasets.stream()
        .map(dataset -> ObjectId.ofSchema("acme", dataset.table().schema()))
        .distinct()
        .sorted()
        .toList();
    return new Estate(
        project,
        "prod",
        Governance.DEFAULT,
        pull,
        schemas.stream()
            .limit(1)
            .map(schema -> container(ObjectId.ofCatalog("acme")))
            .toList(),
        schemas.stream().map(SampleEstate::container).toList(),
        Map.of(),
        List.copyOf(datasets),
        List.copyOf(models),
        List.copyOf(policies),
        List.copyOf(flows),
        new TreeMap<>());
  }

  private static Observed.Container container(ObjectId place) {
    return new Observed.Container(place, "", "", new TreeMap<>());
  }
}
