package dev.kiri.cli.command;

import dev.kiri.cli.report.ImpactReport;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.graph.lineage.Lineage;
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
  FormatOptions output;

  @Override
  public Integer call() {
    try (OpenGraph open = graph.open(output.file)) {
      Lineage lineage = new Lineage(open.source().load());
      ImpactReport report = ImpactReport.of(lineage, walk.startIn(lineage), walk.depth());
      output.write(report::writeText, report);
      graph.console().say(report.summary());
      graph.remarkOnUnobserved(open, lineage.estate());
      return ExitCodes.OK;
    }
  }
}
