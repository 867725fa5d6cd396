package dev.kiri.cli.command;

import dev.kiri.cli.report.Json;
import dev.kiri.cli.report.LineageJson;
import dev.kiri.cli.report.LineageText;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "lineage",
    description = "Show what feeds an asset or column and what it feeds, declared and observed.",
    footer = {"%nExample:", "  kiri catalog lineage subscriber#email --upstream --format mermaid"})
final class LineageCommand implements Callable<Integer> {
  enum Shape {
    TEXT,
    TREE,
    JSON,
    MERMAID
  }

  @Mixin
  GraphOptions graph;

  @Mixin
  WalkOptions walk;

  @Mixin
  OutputOptions output;

  @Option(names = "--upstream", description = "Only what feeds it.")
  boolean upstream;

  @Option(names = "--downstream", description = "Only what it feeds.")
  boolean downstream;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text or tree (default), json or mermaid.")
  Shape format = Shape.TEXT;

  @Override
  public Integer call() {
    try (OpenGraph open = graph.open(output.file)) {
      Lineage lineage = new Lineage(open.source().load());
      Flow.End start = walk.startIn(lineage);
      Map<Lineage.Direction, List<Lineage.Hop>> walks =
          lineage.walks(start, this::wants, walk.depth());
      output.write(out -> {
        switch (format) {
          case TEXT, TREE -> new LineageText(lineage, start, walks).writeTree(out);
          case JSON -> Json.write(out, LineageJson.of(lineage, start, walks));
          case MERMAID -> new LineageText(lineage, start, walks).writeMermaid(out);
        }
      });
      graph.remarkOnUnobserved(open, lineage.estate());
      return ExitCodes.OK;
    }
  }

  private boolean wants(Lineage.Direction direction) {
    return upstream == downstream || upstream == (direction == Lineage.Direction.UPSTREAM);
  }
}
