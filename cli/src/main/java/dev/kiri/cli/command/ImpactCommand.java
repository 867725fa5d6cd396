package dev.kiri.cli.command;

import dev.kiri.cli.report.Json;
import dev.kiri.cli.report.LineageText;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.Estate;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.graph.lineage.LineageJson;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  @Override
  public Integer call() {
    try (OpenGraph open = graph.open(output.file)) {
      Estate estate = open.source().load();
      Lineage lineage = new Lineage(estate);
      Flow.End start = lineage.find(Reference.parse(walk.typed));
      List<Lineage.Hop> hops = walk.walk(lineage, start, Lineage.Direction.DOWNSTREAM);
      output.write(out -> {
        if (format == Format.JSON) {
          Json.write(out, json -> json.writeTree(new LineageJson(lineage).impact(start, hops)));
        } else {
          new LineageText(lineage).writeImpact(hops, out);
        }
      });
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
      graph.remarkOnUnobserved(estate);
      return ExitCodes.OK;
    }
  }
}
