package dev.kiri.cli.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.planner.observed.Observed;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a change would reach downstream, nearest first. */
public record ImpactReport(Flow.End root, List<Affected> affected) {
  record Affected(
      @JsonUnwrapped LineageJson.Node node,
      int depth,
      Flow.End via,
      boolean declared,
      boolean observed,
      @Nullable Long reads,
      @Nullable Long readers,
      @JsonIgnore String evidence) {}

  public static ImpactReport of(Lineage lineage, Flow.End start, int depth) {
    List<Affected> affected = new ArrayList<>();
    for (Lineage.Hop hop : lineage.walk(start, Lineage.Direction.DOWNSTREAM, depth)) {
      Observed.Usage usage = lineage.datasetOf(hop.far()).usage();
      if (hop.first()) {
        affected.add(new Affected(
            LineageJson.Node.of(lineage, hop.far()),
            hop.depth(),
            hop.near(),
            hop.flow().declared(),
            hop.flow().observed(),
            usage == null ? null : usage.reads(),
            usage == null ? null : usage.readers(),
            LineageText.evidence(hop)));
      }
    }
    return new ImpactReport(start, affected);
  }

  public void writeText(Writer out) throws IOException {
    TextTable table =
        new TextTable("AFFECTED", "HOPS", "VIA", "EVIDENCE", "CLASS", "PII", "READERS", "OWNER");
    affected.forEach(one -> table.add(
        one.node().id().toString(),
        String.valueOf(one.depth()),
        one.via().toString(),
        one.evidence(),
        one.node().classification(),
        one.node().isPii() ? "yes" : null,
        Objects.toString(one.readers(), null),
        one.node().owners().isEmpty() ? null : String.join(",", one.node().owners())));
    table.writeUnlessEmpty(out);
  }

  public String summary() {
    long assets =
        affected.stream().map(one -> one.node().id().dataset()).distinct().count();
    return "%s reaches %s.".formatted(root, Printable.count(assets, "asset"));
  }
}
