package dev.kiri.cli.mcp;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.catalog.LocalCatalogException;
import dev.kiri.catalog.SearchFilter;
import dev.kiri.cli.report.ImpactReport;
import dev.kiri.cli.report.Json;
import dev.kiri.cli.report.LineageJson;
import dev.kiri.cli.run.Edition;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.EstateSource;
import dev.kiri.graph.Flow;
import dev.kiri.graph.access.AccessAnswer;
import dev.kiri.graph.access.AccessQuestions;
import dev.kiri.graph.check.BlindSpots;
import dev.kiri.graph.kuzu.CypherGraph;
import dev.kiri.graph.kuzu.Rows;
import dev.kiri.graph.lineage.Lineage;
import dev.kiri.graph.model.SchemaText;
import dev.kiri.graph.search.Hit;
import dev.kiri.graph.search.Query;
import dev.kiri.graph.search.Search;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers tool calls from the local catalog as it is at each call. It never reaches the live
 * catalog, or rows copied from a table.
 */
public final class ToolAnswers {
  private static final Duration LONGEST_QUERY = Duration.ofSeconds(10);
  private static final int MOST_ROWS = 200;

  record Reply(String text, boolean failed) {}

  private record Answer(
      @JsonInclude(NON_NULL) @Nullable Freshness freshness,
      @JsonUnwrapped Record result) {}

  private record Failure(@Nullable String error) {}

  private record SearchResults(
      @JsonInclude(NON_NULL) @Nullable String note, List<Hit> results) {}

  private record SchemaLines(Stream<String> schema) {}

  private record QueryRows(
      long totalRows,
      List<String> columns,
      List<List<@Nullable Object>> rows,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean truncated) {}

  private record Loaded(String fingerprint, Lineage lineage) {}

  private final Supplier<OpenGraph> opening;
  private @Nullable Loaded loaded;

  public ToolAnswers(Supplier<OpenGraph> opening) {
    this.opening = opening;
  }

  synchronized Reply to(Tool tool, JsonNode arguments) {
    Freshness freshness = null;
    try (OpenGraph graph = opening.get()) {
      EstateSource source = graph.source();
      freshness = Freshness.of(source.target(), source.observations().info(), Instant.now());
      Record result = switch (tool) {
        case SEARCH -> search(source, arguments);
        case DESCRIBE -> DescribeAnswer.of(load(source), referenceIn(arguments));
        case LINEAGE -> lineage(load(source), arguments);
        case IMPACT -> impact(load(source), arguments);
        case ACCESS -> access(source, arguments);
        case DRIFT ->
          DriftAnswer.of(load(source), arguments.has("ref") ? referenceIn(arguments) : null);
        case GRAPH_SCHEMA ->
          new SchemaLines(SchemaText.describe().lines().filter(line -> !line.isBlank()));
        case QUERY -> query(graph, arguments.path("cypher").asText());
      };
      return reply(new Answer(freshness, result));
    } catch (UsageException
        | InvalidInputException
        | LocalCatalogException
        | UncheckedIOException failure) {
      return reply(new Answer(freshness, new Failure(failure.getMessage())));
    }
  }

  private static Reply reply(Answer answer) {
    return new Reply(AnswerLimits.fit(Json.tree(answer)), answer.result() instanceof Failure);
  }

  private static LineageJson lineage(Lineage lineage, JsonNode arguments) {
    Flow.End start = lineage.find(referenceIn(arguments));
    String direction = arguments.path("direction").asText("both");
    Predicate<Lineage.Direction> wanted =
        way -> direction.equals("both") || direction.equalsIgnoreCase(way.name());
    return LineageJson.of(lineage, start, lineage.walks(start, wanted, depthIn(arguments)));
  }

  private static ImpactReport impact(Lineage lineage, JsonNode arguments) {
    return ImpactReport.of(lineage, lineage.find(referenceIn(arguments)), depthIn(arguments));
  }

  private AccessAnswer access(EstateSource source, JsonNode arguments) {
    Lineage lineage = load(source);
    AccessQuestions questions =
        new AccessQuestions(lineage, new BlindSpots(lineage.estate(), source.config())::whyUnread);
    String principal = arguments.path("principal").asText("");
    if (arguments.has("ref")) {
      return questions.whoReads(
          lineage.find(referenceIn(arguments)),
          arguments.path("users").asBoolean(),
          principal.isBlank() ? null : principal);
    }
    if (principal.isBlank()) {
      throw new UsageException("give 'ref', 'principal' or both");
    }
    return questions.whatIsReadBy(principal, source.allowedReaders());
  }

  private Lineage load(EstateSource source) {
    String fingerprint = source.fingerprint();
    if (loaded == null || !loaded.fingerprint().equals(fingerprint)) {
      loaded = new Loaded(fingerprint, new Lineage(source.load()));
    }
    return loaded.lineage();
  }

  private static SearchResults search(EstateSource source, JsonNode arguments) {
    Function<String, Set<String>> only =
        name -> arguments.has(name) ? Set.of(arguments.path(name).asText()) : Set.of();
    SearchFilter filter = new SearchFilter(
        only.apply("classification"),
        arguments.has("pii") ? arguments.path("pii").asBoolean() : null,
        only.apply("layer"),
        only.apply("domain"));
    Query query = new Query(
        arguments.path("query").asText(),
        filter,
        arguments.path("limit").asInt(Query.DEFAULT_LIMIT));
    AtomicReference<@Nullable String> note = new AtomicReference<>();
    List<Hit> hits = new Search(source, Edition.isFull(), note::set).find(query);
    return new SearchResults(note.get(), hits);
  }

  private static QueryRows query(OpenGraph graph, String cypher) {
    Edition.requireFull("query");
    try (CypherGraph metadata = graph.cypher();
        Rows rows = metadata.query(cypher, LONGEST_QUERY)) {
      List<List<@Nullable Object>> shown = new ArrayList<>();
      while (rows.hasNext() && shown.size() < MOST_ROWS) {
        shown.add(rows.next());
      }
      return new QueryRows(rows.size(), rows.columns(), shown, rows.hasNext());
    }
  }

  private static Reference referenceIn(JsonNode arguments) {
    return Reference.parse(arguments.path("ref").asText());
  }

  private static int depthIn(JsonNode arguments) {
    return arguments.path("depth").asInt(Integer.MAX_VALUE);
  }
}
