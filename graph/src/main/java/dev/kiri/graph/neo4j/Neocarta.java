package dev.kiri.graph.neo4j;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.access.EstateAccess;
import dev.kiri.graph.export.Provenance;
import dev.kiri.graph.neo4j.Subgraph.Ref;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.Targets;
import dev.kiri.targets.provider.TargetProvider;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Maps an estate to neocarta's model, and adds contracts, owners, volumes, models and lineage. */
final class Neocarta {
  private final Estate estate;
  private final Subgraph graph = new Subgraph();
  private final Map<String, Dataset> datasets = new HashMap<>();
  private final Map<String, Ref> governedValues = new HashMap<>();

  private Neocarta(Estate estate) {
    this.estate = estate;
    estate.datasets().forEach(dataset -> datasets.put(Names.fold(dataset.id()), dataset));
    estate.all().forEach(dataset -> datasets.put(dataset.id(), dataset));
  }

  /** The source, which starts the ids of tag keys, defaults to the metastore id, else the host. */
  static Subgraph of(Estate estate, @Nullable String source) {
    Neocarta mapping = new Neocarta(estate);
    String tagSource = requireNonNullElse(
        source, estate.pull().map(Neocarta::defaultSource).orElse(estate.target()));
    estate.tagPolicies().forEach(policy -> mapping.addPolicy(policy, tagSource));
    estate.all().forEach(mapping::addDataset);
    estate.datasets().forEach(mapping::addForeignKeys);

    estate.flows().forEach(mapping::addFlow);
    new Neo4jAccess(estate, mapping.graph, new EstateAccess(estate).evaluator().groups(), tagSource)
        .addAll();
    mapping.graph.requireDistinctIds();
    return mapping.graph;
  }

  private static String defaultSource(PullInfo pull) {
    return pull.metastoreId().isEmpty() ? pull.host() : pull.metastoreId();
  }

  private void addPolicy(Observed.TagPolicy policy, String source) {
    String provenance = Provenance.of(policy.source(), policy.place());
    Ref key =
        new Ref(Neo4jLabel.TAG_KEY, Ids.name(source) + "." + Ids.name(policy.key()), policy.key());
    graph
        .node(key, provenance)
        .with("name", policy.key())
        .with("description", policy.description());
    for (String value : policy.values()) {
      Ref option = new Ref(
          Neo4jLabel.TAG_VALUE, key.id() + "." + Ids.hash(value), policy.key() + "=" + value);
      graph.node(option, provenance).with("name", value);
      graph.link(key, Neo4jRelationship.HAS_VALUE_OPTION, option, provenance);
      governedValues.put(option.subject(), option);
    }
  }

  private void addDataset(Dataset dataset) {
    Ref ref = refOf(dataset);
    String provenance = Provenance.of(dataset, estate);
    Observed.Table live = dataset.live();
    Observed.Usage usage = dataset.usage();
    Subgraph.Item node = graph
        .node(ref, provenance)
        .with("name", dataset.name())
        .with("description", dataset.description())
        .with("kiri_urn", dataset.urn())
        .with("kiri_layer", dataset.layer())
        .with("kiri_domain", dataset.domain())
        .with("kiri_classification", dataset.classification())
        .with("kiri_is_pii", dataset.pii())
        .with("kiri_drifts", dataset.drift().drifts(null))
        .with("kiri_verified", dataset.drift().coverage(null))
        .with("kiri_live", estate.isLive(dataset))
        .with("kiri_kind", live == null ? null : live.kind())
        .with("kiri_format", live == null ? null : live.format())
        .with("kiri_reads", usage == null ? null : usage.reads());
    if (ref.label() == Neo4jLabel.DATABASE) {
      estate
          .pull()
          .ifPresent(pull -> node.with("platform", pull.platform())
              .with(
                  "service",
                  Targets.named(pull.platform()).map(TargetProvider::protocol).orElse("")));
    } else if (dataset.place() != null) {
      Neo4jRelationship has = switch (dataset.kind()) {
        case SCHEMA -> Neo4jRelationship.HAS_SCHEMA;
        case VOLUME -> Neo4jRelationship.HAS_VOLUME;
        case MODEL -> Neo4jRelationship.HAS_MODEL;
        default -> Neo4jRelationship.HAS_TABLE;
      };
      graph.link(refAt(dataset.place().parent()), has, ref, provenance);
    }
    if (dataset.observed() instanceof Observed.Volume volume) {
      node.with("kiri_kind", volume.kind());
    } else if (dataset.observed() instanceof Observed.Model model) {
      addVersions(model, estate.modelTagsOf(dataset), provenance);
    }
    if (dataset.contract() != null) {
      addContract(dataset.contract(), ref);
    }
    String tagProvenance = Provenance.of(
        dataset.kind() == ObjectKind.MODEL ? ObservationKind.MODEL_TAGS : ObservationKind.TAGS,
        dataset);
    dataset.owners().forEach(owner -> addOwner(ref, owner, provenance));
    dataset
        .tags()
        .forEach((key, value) -> addTag(
            ref,
            key,
            value,
            keepsFromContract(dataset, key) ? Provenance.CONTRACTS : tagProvenance));
    for (Attribute attribute : dataset.attributes()) {
      if (attribute.parent() == null) {
        Ref column = addColumn(dataset, attribute);
        attribute.tags().forEach((key, value) -> addTag(column, key, value, tagProvenance));
      }
    }
  }

  /**
   * What is no table has its contract's tags whatever was read, so no read can show one to be gone.
   */
  private static boolean keepsFromContract(Dataset dataset, String key) {
    return dataset.kind() != ObjectKind.TABLE
        && dataset.contract() != null
        && dataset.contract().tags().stream().anyMatch(tag -> tag.key().equals(key));
  }

  private Ref addColumn(Dataset dataset, Attribute attribute) {
    String name = attribute.name();
    String provenance =
        attribute.live() == null ? Provenance.CONTRACTS : Provenance.of(dataset, estate);
    Ref column = column(dataset, name, provenance);
    graph
        .node(column, provenance)
        .with("description", attribute.description())
        .with("type", attribute.type())
        .with("nullable", attribute.live() == null ? null : attribute.live().nullable())
        .with("is_primary_key", dataset.primaryKey().stream().anyMatch(name::equalsIgnoreCase))
        .with(
            "is_foreign_key",
            dataset.foreignKeys().stream()
                .flatMap(key -> key.columns().stream())
                .anyMatch(name::equalsIgnoreCase))
        .with("kiri_classification", attribute.classification())
        .with("kiri_is_pii", attribute.pii())
        .with("kiri_live", estate.isLive(dataset, attribute));
    return column;
  }

  private Ref column(Dataset dataset, String name, String provenance) {
    Ref table = refOf(dataset);
    Ref column = table.child(Neo4jLabel.COLUMN, name);
    graph.node(column, provenance).with("name", name);
    graph.link(table, Neo4jRelationship.HAS_COLUMN, column, provenance);
    return column;
  }

  /** The column that a key or flow names, or that holds the nested field it names. */
  private Ref namedColumn(Dataset dataset, String name, String provenance) {
    Optional<Attribute> holder = dataset.attribute(dataset.columnHolding(name));
    return column(dataset, holder.map(Attribute::name).orElse(Names.fold(name)), provenance);
  }

  private void addForeignKeys(Dataset dataset) {
    String provenance = Provenance.of(ObservationKind.KEYS, dataset);
    for (Structure.ForeignKey key : dataset.foreignKeys()) {
      Dataset parent =
          datasets.getOrDefault(key.parentTable(), datasets.get(Names.fold(key.parentTable())));
      int pairs = Math.min(key.columns().size(), key.parentColumns().size());
      for (int index = 0; parent != null && index < pairs; index++) {
        graph.link(
            namedColumn(dataset, key.columns().get(index), provenance),
            Neo4jRelationship.REFERENCES,
            namedColumn(parent, key.parentColumns().get(index), provenance),
            provenance);
      }
    }
  }

  private void addContract(Asset asset, Ref described) {
    String file = asset.header().at().file();
    Ref contract = verbatim(Neo4jLabel.CONTRACT, "contract:" + estate.project() + ":" + file);
    graph
        .node(contract, Provenance.CONTRACTS)
        .with("name", asset.contractId() == null ? file : asset.contractId().value())
        .with(
            "version",
            asset.contractVersion() == null ? null : asset.contractVersion().value())
        .with("file", file);
    graph.link(contract, Neo4jRelationship.DESCRIBES, described, Provenance.CONTRACTS);
  }

  private void addOwner(Ref owned, String name, String provenance) {
    if (!name.isEmpty()) {
      Ref owner = verbatim(Neo4jLabel.OWNER, "owner:" + name);
      // Whatever it owns keeps an owner in the graph, so it needs no read of its own.
      graph.node(owner, Provenance.CONTRACTS).with("name", name);
      graph.link(owned, Neo4jRelationship.OWNED_BY, owner, provenance);
    }
  }

  private void addTag(Ref tagged, String key, String value, String provenance) {
    Ref tag = new Ref(
        Neo4jLabel.TAG,
        tagged.id() + "." + Ids.name(key) + "." + Ids.hash(value),
        "%s tag %s".formatted(tagged.subject(), key));
    // A tag with no value keeps its empty one, as neocarta's do.
    graph.node(tag, provenance).with("key", key).properties.put("value", value);
    graph.link(tagged, Neo4jRelationship.TAGGED_WITH, tag, provenance);
    Ref definition = governedValues.get(key + "=" + value);
    if (definition != null) {
      graph.link(tag, Neo4jRelationship.HAS_DEFINITION, definition, provenance);
    }
  }

  private void addVersions(
      Observed.Model model, Observed.@Nullable ModelTags modelTags, String provenance) {
    Ref ref = refAt(model.place());
    for (Observed.Version version : model.versions()) {
      Ref versionRef = verbatim(Neo4jLabel.MODEL_VERSION, ref.id() + "@" + version.number());
      graph
          .node(versionRef, provenance)
          .with("version", version.number())
          .with("status", version.status())
          .with("run_id", version.runId())
          .with("description", version.comment())
          .with(
              "aliases",
              modelTags == null
                  ? null
                  : modelTags.aliases().entrySet().stream()
                      .filter(alias -> alias.getValue() == version.number())
                      .map(Map.Entry::getKey)
                      .toList());
      graph.link(ref, Neo4jRelationship.HAS_VERSION, versionRef, provenance);
    }
  }

  private void addFlow(Flow flow) {
    Dataset downstream = requireNonNull(datasets.get(flow.to().dataset()));
    String provenance = flow.observed() && downstream.table() != null
        ? Provenance.of(ObservationKind.LINEAGE, downstream.table())
        : Provenance.CONTRACTS;
    graph
        .link(
            refOf(flow.from(), provenance),
            Neo4jRelationship.FLOWS_TO,
            refOf(flow.to(), provenance),
            provenance)
        .with("declared", flow.declared())
        .with("observed", estate.isObserved(flow, downstream));
  }

  private Ref refOf(Flow.End end, String provenance) {
    Dataset dataset = requireNonNull(datasets.get(end.dataset()));
    return end.column() == null ? refOf(dataset) : namedColumn(dataset, end.column(), provenance);
  }

  private Ref refOf(Dataset dataset) {
    return dataset.place() == null
        ? verbatim(Neo4jLabel.SOURCE, "source:" + estate.project() + ":" + dataset.id())
        : refAt(dataset.place());
  }

  static Ref refAt(ObjectId place) {
    String name = place.toString();
    return switch (place.kind()) {
      case CATALOG -> new Ref(Neo4jLabel.DATABASE, Ids.name(name), name);
      case SCHEMA -> new Ref(Neo4jLabel.SCHEMA, Ids.name(name), name);
      case VOLUME -> verbatim(Neo4jLabel.VOLUME, "volume:" + name);
      case MODEL -> verbatim(Neo4jLabel.MODEL, "model:" + name);
      default -> new Ref(Neo4jLabel.TABLE, Ids.name(name), name);
    };
  }

  static Ref verbatim(Neo4jLabel label, String id) {
    return new Ref(label, id, id);
  }
}
