package dev.kiri.graph.lineage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Flow;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Walks for programs. */
public record LineageJson(Lineage lineage) {
  /** The ends and flows of one walk in each direction. */
  public ObjectNode graph(Flow.End start, Map<Lineage.Direction, List<Lineage.Hop>> walks) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("root", start.toString());
    ArrayNode nodes = json.putArray("nodes");
    Stream.concat(
            Stream.of(start), walks.values().stream().flatMap(List::stream).map(Lineage.Hop::far))
        .distinct()
        .map(this::node)
        .forEach(nodes::add);
    ArrayNode edges = json.putArray("edges");
    walks.forEach((direction, hops) -> hops.forEach(hop -> edges.add(edge(hop.flow())
        .put("direction", Names.fold(direction.name()))
        .put("depth", hop.depth()))));
    return json;
  }

  /** What a downstream walk reaches, nearest first. */
  public ObjectNode impact(Flow.End start, List<Lineage.Hop> hops) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("root", start.toString());
    ArrayNode affected = json.putArray("affected");
    for (Lineage.Hop hop : hops.stream().filter(Lineage.Hop::first).toList()) {
      Observed.Usage usage = lineage.datasetOf(hop.far()).usage();
      affected.add(node(hop.far())
          .put("depth", hop.depth())
          .put("via", hop.near().toString())
          .put("declared", hop.flow().declared())
          .put("observed", hop.flow().observed())
          .put("reads", usage == null ? null : usage.reads())
          .put("readers", usage == null ? null : usage.readers()));
    }
    return json;
  }

  public static ObjectNode edge(Flow flow) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("from", flow.from().toString())
        .put("to", flow.to().toString())
        .put("declared", flow.declared())
        .put("observed", flow.observed());
  }

  private ObjectNode node(Flow.End end) {
    Dataset dataset = lineage.datasetOf(end);
    ObjectNode node = JsonNodeFactory.instance
        .objectNode()
        .put("id", end.toString())
        .put("urn", dataset.urn() == null ? null : Urns.ofColumn(dataset.urn(), end.column()))
        .put("layer", dataset.layer())
        .put("classification", lineage.classificationOf(end))
        .put("is_pii", lineage.isPii(end));
    dataset.owners().forEach(node.putArray("owners")::add);
    return node;
  }
}
