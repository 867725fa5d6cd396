package dev.kiri.cli.command;

import dev.kiri.cli.report.LineageText;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.graph.lineage.LineageJson;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "impact",
    description = "List what a change to an asset or column would reach, with owners and readers.",
    footer = {"%nExample:", "  kiri catalog impact raw_accounts#email"})
final class ImpactCommand implements Callable<Integer> {
  @Mixin
  GraphOptions graph;

  @Mixin
  WalkOptions walk;

  @Mixin
  OutputOptions output;

  @Mixin
  FormatOptions format;

  @Override
  public Integer call() {
    try (OpenGraph open = graph.open(output.file)) {
      Estate estate = open.source().load();
      Lineage lineage = new Lineage(estate);
      Flow.End start = walk.startIn(estate);
      List<Lineage.Hop> hops = lineage.walk(start, Lineage.Direction.DOWNSTREAM, walk.depth());
      output.write(format.choose(
          out -> new LineageText(lineage).writeImpact(hops, out),
          json -> json.writeTree(new LineageJson(lineage).impact(start, hops))));
      graph
          .console()
          .say("%s reaches %s."
              .formatted(
                  start,
                  Printable.count(
                      hops.stream()
                          .filter(Lineage.Hop::first)
                          .map(hop -> hop.far().dataset())
                          .distinct()
                          .count(),
                      "asset")));
      graph.remarkOnUnobserved(open, estate);
      return ExitCodes.OK;
    }
  }
}
