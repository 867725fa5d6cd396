package dev.kiri.graph.model;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Estate;
import dev.kiri.graph.RegisteredModel;
import dev.kiri.graph.model.PropertyGraph.Node;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns an estate into nodes and edges. */
public final class Projection {
  /**
   * Raise it when the same estate and schema give other rows, so that stored graphs are rebuilt.
   */
  public static final int VERSION = 3;

  private final Estate estate;
  private final PropertyGraph graph = new PropertyGraph();
  private final AnnotationNodes annotations;

  private Projection(Estate estate) {
    this.estate = estate;
    this.annotations = new AnnotationNodes(graph);
  }

  public static PropertyGraph of(Estate estate) {
    Projection projection = new Projection(estate);
    projection.addTarget();
    projection.addContainers();
    new AssetProjection(estate, projection.graph, projection.annotations).addAll();
    estate.models().forEach(projection::addModel);
    estate.tagPolicies().forEach(projection.annotations::govern);
    return projection.graph;
  }

  private void addTarget() {
    graph.add(GraphSchema.TARGET, estate.target(), estate);
    for (CoverageGap gap : estate.pull().map(PullInfo::unread).orElse(List.of())) {
      graph.add(GraphSchema.UNREAD, gap.source().label() + ":" + gap.place(), gap);
    }
    estate
        .strayFindings()
        .forEach((name, findings) -> findings.stream()
            .filter(finding -> finding.kind() == Finding.Kind.UNREADABLE)
            .forEach(finding -> graph.add(
                GraphSchema.UNREAD,
                "verify:" + name,
                new CoverageGap(
                    ObservationKind.TABLES,
                    ObjectId.parseTable(name).orElse(ObjectId.ROOT),
                    requireNonNullElse(finding.reason(), "")))));
  }

  private void addContainers() {
    estate.catalogs().forEach(catalog -> addContainer(GraphSchema.CATALOG, catalog));
    for (Observed.Container schema : estate.schemas()) {
      graph.link(
          new Node(GraphSchema.CATALOG.name(), schema.place().catalog()),
          GraphSchema.HAS_SCHEMA,
          addContainer(GraphSchema.SCHEMA, schema));
    }
  }

  private Node addContainer(Label<ContainerFacts> label, Observed.Container container) {
    Node node =
        graph.add(label, container.place().toString(), new ContainerFacts(estate, container));
    annotations.own(node, List.of(container.owner()));
    annotations.setProperties(node, container.properties());
    for (Observed.Assignment tag :
        estate.containerTags().getOrDefault(container.place(), List.of())) {
      annotations.tag(node, Map.of(tag.key(), tag.value()));
    }
    return node;
  }

  private void addModel(RegisteredModel registered) {
    Observed.Model model = registered.model();
    Node node = graph.add(GraphSchema.MODEL, model.id(), registered);
    graph.link(schemaOf(model.place()), GraphSchema.HAS_MODEL, node);
    annotations.own(node, List.of(model.owner()));

    Map<Long, Node> versions = new HashMap<>();
    for (Observed.Version version : model.versions()) {
      Node added =
          graph.add(GraphSchema.MODEL_VERSION, model.id() + "/" + version.number(), version);
      versions.put(version.number(), added);
      graph.link(node, GraphSchema.HAS_VERSION, added);
      if (!version.runId().isEmpty()) {
        Node run = graph.add(GraphSchema.RUN, version.runId(), version.runId());
        graph.link(added, GraphSchema.PRODUCED_BY, run);
      }
    }

    if (registered.modelTags() != null) {
      annotations.tag(node, registered.modelTags().tags());
      for (Map.Entry<String, Long> alias : registered.modelTags().aliases().entrySet()) {
        Node added = graph.add(GraphSchema.ALIAS, model.id() + "@" + alias.getKey(), alias);
        graph.link(node, GraphSchema.HAS_ALIAS, added);
        Node version = versions.get(alias.getValue());
        if (version != null) {
          graph.link(added, GraphSchema.POINTS_TO, version);
        }
      }
    }
  }

  static Node schemaOf(ObjectId place) {
    return new Node(GraphSchema.SCHEMA.name(), place.parent().toString());
  }
}
