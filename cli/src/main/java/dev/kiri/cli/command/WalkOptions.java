package dev.kiri.cli.command;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.Flow;
import dev.kiri.graph.lineage.Lineage;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where a walk along lineage starts, and how far it goes. */
final class WalkOptions {
  @Parameters(
      paramLabel = "REF",
      description = "A URN, a name or a three-part name, with #column for a column.")
  String typed;

  @Option(
      names = "--depth",
      paramLabel = "N",
      description = "At most this many hops. Default: no limit.")
  int depth = Integer.MAX_VALUE;

  Flow.End startIn(Lineage lineage) {
    return lineage.find(Reference.parse(typed));
  }

  int depth() {
    if (depth < 1) {
      throw new UsageException("--depth must be at least 1");
    }
    return depth;
  }
}
