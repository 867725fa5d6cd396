package dev.kiri.cli.command;

import dev.kiri.cli.report.RowPrinter;
import dev.kiri.cli.run.Edition;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.kuzu.CypherGraph;
import dev.kiri.graph.kuzu.Rows;
import dev.kiri.graph.model.SchemaText;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "query",
    description = "Ask the graph a question in Cypher. Tables are Asset, and columns Attribute.",
    footer = {"%nExample:", "  kiri graph query \"MATCH (a:Asset) WHERE a.pii RETURN a.id\""})
final class QueryCommand implements Callable<Integer> {
  @Mixin
  GraphOptions graph;

  @Mixin
  OutputOptions output;

  @Parameters(arity = "0..1", paramLabel = "CYPHER", description = "One statement that reads.")
  @Nullable
  String cypher;

  @Option(names = "--schema", description = "Print the labels and relationships, and run nothing.")
  boolean schema;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or csv.")
  RowPrinter format = RowPrinter.TEXT;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Stop the query after this long. Default: no limit.")
  int timeoutSeconds;

  @Override
  public Integer call() {
    if (schema == (cypher != null)) {
      throw new UsageException("give a Cypher query in quotes, or --schema alone to see the model");
    }
    if (timeoutSeconds < 0) {
      throw new UsageException("--timeout cannot be negative");
    }
    if (cypher == null) {
      output.write(out -> out.write(SchemaText.describe()));
      return ExitCodes.OK;
    }
    Edition.requireFull("kiri graph query");
    try (CypherGraph open = openGraph();
        Rows rows = open.query(cypher, Duration.ofSeconds(timeoutSeconds))) {
      output.write(out -> format.print(rows.columns(), rows, out));
      graph.console().say(Printable.count(rows.size(), "row") + ".");
      return ExitCodes.OK;
    }
  }

  /** Lets go of SQLite before the query, however long that takes. */
  private CypherGraph openGraph() {
    try (OpenGraph local = graph.open(output.file)) {
      return local.cypherWithCopiedRows();
    }
  }
}
