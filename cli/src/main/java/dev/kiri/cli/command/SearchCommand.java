package dev.kiri.cli.command;

import dev.kiri.catalog.SearchFilter;
import dev.kiri.cli.report.HitReport;
import dev.kiri.cli.run.Edition;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.text.Printable;
import dev.kiri.graph.search.Query;
import dev.kiri.graph.search.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    description = "Find tables, columns and models by name, description and tag, and by meaning.",
    footer = {"%nExample:", "  kiri catalog search \"customer billing\" --layer silver --no-pii"})
final class SearchCommand implements Callable<Integer> {
  @Mixin
  GraphOptions graph;

  @Mixin
  FormatOptions output;

  @Parameters(arity = "1..*", paramLabel = "TEXT", description = "Any words, or a question.")
  List<String> text = new ArrayList<>();

  @Option(
      names = "--classification",
      paramLabel = "CLASS",
      split = ",",
      description = "Only this class. Repeatable.")
  List<String> classifications = new ArrayList<>();

  @Option(
      names = "--pii",
      negatable = true,
      description = "Only what holds personal data, or only what does not.")
  @Nullable
  Boolean pii;

  @Option(
      names = "--layer",
      paramLabel = "LAYER",
      split = ",",
      description = "Only this layer (source, bronze, silver, gold). Repeatable.")
  List<Layer> layers = new ArrayList<>();

  @Option(names = "--domain", paramLabel = "NAME", description = "Only this domain. Repeatable.")
  List<String> domains = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Show at most this many (default: 10).")
  int limit = Query.DEFAULT_LIMIT;

  @Option(names = "--words-only", description = "Do not rank by meaning.")
  boolean wordsOnly;

  @Option(
      names = "--embed",
      description = "First prepare a large estate for search by meaning, which can take minutes.")
  boolean embed;

  @Override
  public Integer call() {
    SearchFilter filter = new SearchFilter(
        Set.copyOf(classifications),
        pii,
        layers.stream().map(Layer::label).collect(Collectors.toSet()),
        Set.copyOf(domains));
    Query query = new Query(String.join(" ", text), filter, limit);
    if (embed) {
      Edition.requireFull("kiri catalog search --embed");
    }
    try (OpenGraph open = graph.open(output.file)) {
      Search search =
          new Search(open.source(), Edition.isFull() && !wordsOnly, graph.console()::say);
      if (embed) {
        search.embedAll();
      }
      HitReport report = new HitReport(search.find(query));
      output.write(report::writeText, report.hits());
      graph.console().say(Printable.count(report.hits().size(), "result") + ".");
      return ExitCodes.OK;
    }
  }
}
