package dev.kiri.graph.model;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Location;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.graph.Attribute;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.DriftState;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.model.PropertyGraph.Node;
import dev.kiri.planner.observed.Observed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds the assets and the other objects, what hangs on them, and the keys and flows between them.
 */
final class AssetProjection {
  private final Estate estate;
  private final PropertyGraph graph;
  private final AnnotationNodes annotations;
  private final Map<String, AssetFacts> assets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, AssetFacts> assetsBySpelling = new HashMap<>();

  AssetProjection(Estate estate, PropertyGraph graph, AnnotationNodes annotations) {
    this.estate = estate;
    this.graph = graph;
    this.annotations = annotations;
  }

  void addAll() {
    estate.all().forEach(this::addAsset);
    estate.datasets().forEach(this::addForeignKeys);
    estate.flows().forEach(this::addFlow);
  }

  private void addAsset(Dataset dataset) {
    AssetFacts asset = new AssetFacts(estate, dataset);
    assets.putIfAbsent(dataset.id(), asset);
    assetsBySpelling.put(dataset.id(), asset);
    Node node = node(asset, null);
    if (dataset.place() != null && dataset.kind() != ObjectKind.CATALOG) {
      Relationship<Node> has = switch (dataset.kind()) {
        case SCHEMA -> GraphSchema.HAS_SCHEMA;
        case VOLUME -> GraphSchema.HAS_VOLUME;
        case MODEL -> GraphSchema.HAS_MODEL;
        default -> GraphSchema.HAS_ASSET;
      };
      graph.link(Projection.nodeAt(dataset.place().parent()), has, node);
    }
    if (dataset.contract() != null) {
      Location at = dataset.contract().header().at();
      Node contract = graph.add(GraphSchema.CONTRACT, at.file(), dataset.contract());
      graph.link(contract, GraphSchema.DESCRIBES, node, at);
    }
    annotations.own(node, dataset.owners());
    annotations.tag(node, dataset.tags());
    addAttributes(asset, node);
    int position = 0;
    for (String column : dataset.primaryKey()) {
      graph.link(node, GraphSchema.HAS_PRIMARY_KEY, node(asset, column), ++position);
    }
    addEach(asset, GraphSchema.HAS_FINDING, GraphSchema.FINDING, dataset.findings());
    if (dataset.observed() instanceof Observed.Container container) {
      annotations.setProperties(node, container.properties());
    }

    Observed.Table live = dataset.live();
    if (live != null) {
      annotations.setProperties(node, live.properties());
      for (Observed.Partition field : live.partitions()) {
        graph.link(node, GraphSchema.PARTITIONED_BY, node(asset, field.column()), field);
      }
      addEach(asset, GraphSchema.HAS_SNAPSHOT, GraphSchema.SNAPSHOT, live.snapshots());
      addEach(asset, GraphSchema.HAS_CHANGE, GraphSchema.SCHEMA_CHANGE, live.schemaChanges());
    }
  }

  private void addAttributes(AssetFacts asset, Node assetNode) {

    Map<String, Node> byName = new HashMap<>();
    Map<Node, Integer> children = new HashMap<>();
    for (Attribute attribute : asset.dataset().attributes()) {
      boolean nested = attribute.parent() != null;
      Node parent = nested ? requireNonNull(byName.get(attribute.parent())) : assetNode;

      Node node = graph.add(
          GraphSchema.ATTRIBUTE,
          Urns.ofColumn(assetNode.id(), attribute.name()),
          new AttributeFacts(asset, attribute, children.merge(parent, 1, Integer::sum)));
      byName.put(attribute.name(), node);
      graph.link(parent, nested ? GraphSchema.HAS_FIELD : GraphSchema.HAS_ATTRIBUTE, node);
      annotations.tag(node, attribute.tags());
    }
  }

  private <T> void addEach(
      AssetFacts asset, Relationship<Node> has, Label<T> label, List<T> items) {
    int count = 0;
    for (T item : items) {
      count++;
      graph.link(
          node(asset, null), has, graph.add(label, asset.dataset().id() + "/" + count, item));
    }
  }

  private void addForeignKeys(Dataset dataset) {
    AssetFacts child = asset(dataset.id());
    for (Structure.ForeignKey key : dataset.foreignKeys()) {
      AssetFacts parent = asset(key.parentTable());
      graph.link(node(child, null), GraphSchema.REFERENCES, node(parent, null), key);
      for (int at = 0; at < Math.min(key.columns().size(), key.parentColumns().size()); at++) {
        graph.link(
            node(child, key.columns().get(at)),
            GraphSchema.REFERENCES,
            node(parent, key.parentColumns().get(at)),
            key);
      }
    }
  }

  private void addFlow(Flow flow) {
    AssetFacts upstream = asset(flow.from().dataset());
    AssetFacts downstream = asset(flow.to().dataset());
    // Each pair of labels is a table of the engine's, and data does not flow between containers.
    if (!flow.joinsColumns()
        && (upstream.dataset().kind().isContainer()
            || downstream.dataset().kind().isContainer())) {
      return;
    }
    graph.link(
        node(upstream, flow.from().column()),
        !flow.joinsColumns()
                && (upstream.dataset().kind().isColumnless()
                    || downstream.dataset().kind().isColumnless())
            ? GraphSchema.FEEDS
            : GraphSchema.FLOWS_TO,
        node(downstream, flow.to().column()),
        new GraphSchema.Evidence(flow.declared(), estate.isObserved(flow, downstream.dataset())));
  }

  /** A foreign key may name a table outside the estate, which then has nothing but its name. */
  private AssetFacts asset(String id) {
    AssetFacts exact = assetsBySpelling.get(id);
    return exact != null ? exact : assets.computeIfAbsent(id, this::onlyNamed);
  }

  private AssetFacts onlyNamed(String id) {
    ObjectId table = ObjectId.parseTable(id).orElse(null);
    return new AssetFacts(
        estate,
        new Dataset(
            id,
            table == null ? id : table.name(),
            table,
            null,
            null,
            null,
            null,
            null,
            null,
            false,
            new TreeMap<>(),
            List.of(),
            List.of(),
            List.of(),
            null,
            DriftState.UNKNOWN));
  }

  /** The asset or its column. A column that it is not known to have is added, but not to it. */
  private Node node(AssetFacts asset, @Nullable String column) {
    Dataset dataset = asset.dataset();
    if (column == null) {
      return graph.add(
          GraphSchema.labelOf(dataset.kind()),
          Objects.toString(dataset.place(), dataset.id()),
          asset);
    }
    Attribute attribute = dataset
        .attribute(column)
        .orElseGet(
            () -> new Attribute(column, null, null, null, null, null, false, new TreeMap<>()));
    return graph.add(
        GraphSchema.ATTRIBUTE,
        Urns.ofColumn(dataset.id(), attribute.name()),
        new AttributeFacts(asset, attribute, null));
  }
}
