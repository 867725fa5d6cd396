package dev.kiri.cli.command;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.io.Output;
import dev.kiri.cli.run.Edition;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.Estate;
import dev.kiri.graph.csv.CsvExport;
import dev.kiri.graph.documents.DocumentExport;
import dev.kiri.graph.neo4j.Neo4jExport;
import dev.kiri.graph.neo4j.Neo4jExportException;
import dev.kiri.graph.neo4j.Neo4jSettings;
import dev.kiri.graph.page.GraphPage;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Write the graph to Neo4j, to documents, to CSV or to a web page.",
    footer = {
      "%nNeo4j is named by NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE.",
      "%nExamples:",
      "  kiri graph export --to html -o graph.html",
      "  kiri graph export --to markdown -o knowledge",
      "  NEO4J_URI=neo4j+s://graph.example.com kiri graph export --to neo4j"
    })
final class ExportCommand implements Callable<Integer> {
  enum Outlet {
    NEO4J,
    MARKDOWN,
    CSV,
    HTML
  }

  @Mixin
  GraphOptions graph;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "OUTLET",
      description = "neo4j, markdown, csv or html.")
  Outlet outlet = Outlet.HTML;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "The folder for markdown or csv, or the file for html in place of stdout.")
  @Nullable
  Path output;

  @Option(
      names = "--source",
      paramLabel = "NAME",
      description =
          "For neo4j: what the ids of governed tag keys start with. Default: the metastore id, else the host.")
  @Nullable
  String source;

  @Option(
      names = "--allow-unencrypted",
      description = "For neo4j: send the password unencrypted to another machine.")
  boolean allowUnencrypted;

  @Override
  public Integer call() {
    if (outlet != Outlet.NEO4J && (source != null || allowUnencrypted)) {
      throw new UsageException("--source and --allow-unencrypted go only with --to neo4j");
    }
    return switch (outlet) {
      case NEO4J -> toNeo4j();
      case MARKDOWN -> toDocuments(folder());
      case CSV -> toCsv(folder());
      case HTML -> toPage();
    };
  }

  private int toNeo4j() {
    Edition.requireFull("kiri graph export --to neo4j");
    if (output != null) {
      throw new UsageException("--to neo4j writes no file; leave out --output and set NEO4J_URI");
    }
    if (source != null && source.isBlank()) {
      throw new UsageException("--source is empty; give a name or leave it out");
    }
    Console console = graph.console();
    Neo4jSettings settings = Neo4jSettings.from(console.environment(), allowUnencrypted);
    try {
      Neo4jExport.Report report = Neo4jExport.write(load(), settings, source);
      console.say("Exported %s and %s to %s; %s removed."
          .formatted(
              Printable.count(report.nodes(), "node"),
              Printable.count(report.relationships(), "relationship"),
              settings.address(),
              Printable.count(report.removed(), "node")));
      if (report.shared() > 0) {
        console.say("Left %s that someone else also made or uses."
            .formatted(Printable.count(report.shared(), "node")));
      }
      remarkOnUnread(report.unread(), "node");
      return ExitCodes.OK;
    } catch (Neo4jExportException failure) {
      console.error(String.valueOf(failure.getMessage()));
      return ExitCodes.DRIFT;
    }
  }

  private int toDocuments(Path folder) {
    Console console = graph.console();
    DocumentExport.Report report = DocumentExport.write(load(), folder);
    report
        .inTheWay()
        .forEach(file -> console.error(
            "%s was left alone, as it is not a document of this project and target; move it, or export to another folder"
                .formatted(console.show(file))));
    console.say("Documents in %s: %d written, %d unchanged, %d deleted."
        .formatted(console.show(folder), report.written(), report.unchanged(), report.deleted()));
    remarkOnUnread(report.unread(), "document");
    return report.inTheWay().isEmpty() ? ExitCodes.OK : ExitCodes.DRIFT;
  }

  private int toCsv(Path folder) {
    Console console = graph.console();
    CsvExport.write(load(), folder);
    console.say(
        "Wrote nodes, edges and %s to %s.".formatted(CsvExport.SCRIPT, console.show(folder)));
    return ExitCodes.OK;
  }

  private int toPage() {
    Console console = graph.console();
    Estate estate = load(output);
    Output.write(console, output, out -> GraphPage.write(estate, out));
    console.say("Wrote a page of %s%s."
        .formatted(
            Printable.count(estate.datasets().size(), "asset"),
            output == null ? "" : " to " + console.show(output)));
    return ExitCodes.OK;
  }

  private Path folder() {
    if (output == null) {
      throw new UsageException(
          "--to %s writes a folder; name it with --output".formatted(Names.fold(outlet.name())));
    }
    return output;
  }

  private Estate load(@Nullable Path... outputs) {
    try (OpenGraph open = graph.open(outputs)) {
      Estate estate = open.source().load();
      if (estate.pull().isEmpty()) {
        graph
            .console()
            .say("Only the contracts are exported; 'kiri catalog pull' adds the live catalog.");
      }
      return estate;
    }
  }

  private void remarkOnUnread(int count, String noun) {
    if (count > 0) {
      graph
          .console()
          .say("Kept %s from an earlier export, as no pull here has read that part of the catalog."
              .formatted(Printable.count(count, noun)));
    }
  }
}
