package dev.kiri.cli.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ends and flows of one walk in each direction. */
public record LineageJson(Flow.End root, List<Node> nodes, List<Step> edges) {
  record Node(
      Flow.End id,
      @Nullable String urn,
      @Nullable String layer,
      @Nullable String classification,
      boolean isPii,
      List<String> owners) {
    static Node of(Lineage lineage, Flow.End end) {
      Dataset dataset = lineage.datasetOf(end);
      String urn = dataset.urn() == null ? null : Urns.ofColumn(dataset.urn(), end.column());
      return new Node(
          end,
          urn,
          dataset.layer(),
          lineage.classificationOf(end),
          lineage.isPii(end),
          dataset.owners());
    }
  }

  record Step(@JsonUnwrapped Flow flow, Lineage.Direction direction, int depth) {}

  public static LineageJson of(
      Lineage lineage, Flow.End start, Map<Lineage.Direction, List<Lineage.Hop>> walks) {
    Set<Flow.End> ends = new LinkedHashSet<>(List.of(start));
    List<Step> edges = new ArrayList<>();
    walks.forEach((direction, hops) -> hops.forEach(hop -> {
      ends.add(hop.far());
      edges.add(new Step(hop.flow(), direction, hop.depth()));
    }));
    return new LineageJson(
        start, ends.stream().map(end -> Node.of(lineage, end)).toList(), edges);
  }
}
