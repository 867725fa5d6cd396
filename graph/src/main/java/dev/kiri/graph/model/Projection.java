package dev.kiri.graph.model;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.graph.access.EstateAccess;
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
  public static final int VERSION = 4;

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

    new AssetProjection(estate, projection.graph, projection.annotations).addAll();
    estate.objects().forEach(projection::addVersions);
    estate.tagPolicies().forEach(projection.annotations::govern);
    new AccessProjection(
            estate, projection.graph, new EstateAccess(estate).evaluator().groups())
        .addAll();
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

  private void addVersions(Dataset dataset) {
    if (!(dataset.observed() instanceof Observed.Model model)) {
      return;
    }
    Node node = nodeAt(model.place());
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

    Observed.ModelTags modelTags = estate.modelTagsOf(dataset);
    if (modelTags != null) {
      for (Map.Entry<String, Long> alias : modelTags.aliases().entrySet()) {
        Node added = graph.add(GraphSchema.ALIAS, model.id() + "@" + alias.getKey(), alias);
        graph.link(node, GraphSchema.HAS_ALIAS, added);
        Node version = versions.get(alias.getValue());
        if (version != null) {
          graph.link(added, GraphSchema.POINTS_TO, version);
        }
      }
    }
  }

  static Node nodeAt(ObjectId place) {
    return new Node(GraphSchema.labelOf(place.kind()).name(), place.toString());
  }
}
