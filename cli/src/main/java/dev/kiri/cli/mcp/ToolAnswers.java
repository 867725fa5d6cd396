package dev.kiri.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.catalog.LocalCatalogException;
import dev.kiri.catalog.SearchFilter;
import dev.kiri.catalog.StoredObservations;
import dev.kiri.cli.report.HitReport;
import dev.kiri.cli.report.Json;
import dev.kiri.cli.run.Edition;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.graph.EstateSource;
import dev.kiri.graph.kuzu.CypherGraph;
import dev.kiri.graph.kuzu.Rows;
import dev.kiri.graph.model.SchemaText;
import dev.kiri.graph.search.Query;
import dev.kiri.graph.search.Search;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers tool calls from the local catalog as it is at each call. It never reaches the live
 * catalog, or rows copied from a table.
 */
public final class ToolAnswers {
  private static final Duration LONGEST_QUERY = Duration.ofSeconds(10);
  private static final int MOST_ROWS = 200;

  record Reply(String text, boolean failed) {}

  private record Loaded(String fingerprint, EstateJson estate) {}

  private final Supplier<OpenGraph> opening;
  private @Nullable Loaded loaded;

  public ToolAnswers(Supplier<OpenGraph> opening) {
    this.opening = opening;
  }

  synchronized Reply to(Tool tool, JsonNode arguments) {
    ObjectNode answer = Json.object();
    try (OpenGraph graph = opening.get()) {
      EstateSource source = graph.source();
      answer.set(
          "freshness",
          Freshness.of(
              source.target(),
              new StoredObservations(source.database(), source.target()).info(),
              Instant.now()));
      answer.setAll(
          switch (tool) {
            case SEARCH -> search(source, arguments);
            case DESCRIBE -> load(source).describe(referenceIn(arguments));
            case LINEAGE ->
              load(source)
                  .lineage(
                      referenceIn(arguments),
                      arguments.path("direction").asText("both"),
                      depthIn(arguments));
            case IMPACT -> load(source).impact(referenceIn(arguments), depthIn(arguments));
            case DRIFT -> load(source).drift(arguments.has("ref") ? referenceIn(arguments) : null);
            case GRAPH_SCHEMA -> linesOf(SchemaText.describe());
            case QUERY -> query(graph, arguments.path("cypher").asText());
          });
      return new Reply(AnswerLimits.fit(answer), false);
    } catch (UsageException
        | InvalidInputException
        | LocalCatalogException
        | UncheckedIOException failure) {
      return new Reply(AnswerLimits.fit(answer.put("error", failure.getMessage())), true);
    }
  }

  private EstateJson load(EstateSource source) {
    String fingerprint = source.fingerprint();
    if (loaded == null || !loaded.fingerprint().equals(fingerprint)) {
      loaded = new Loaded(fingerprint, new EstateJson(source.load()));
    }
    return loaded.estate();
  }

  private static ObjectNode search(EstateSource source, JsonNode arguments) {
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
    ObjectNode answer = Json.object();
    Search search = new Search(source, Edition.isFull(), remark -> answer.put("note", remark));
    return answer.set("results", new HitReport(search.find(query)).toJson());
  }

  private static ObjectNode query(OpenGraph graph, String cypher) {
    Edition.requireFull("query");
    try (CypherGraph metadata = graph.cypher();
        Rows rows = metadata.query(cypher, LONGEST_QUERY)) {
      ObjectNode answer =
          Json.object().put("total_rows", rows.size()).set("columns", Json.tree(rows.columns()));
      ArrayNode shown = answer.putArray("rows");
      while (rows.hasNext() && shown.size() < MOST_ROWS) {
        shown.add(Json.tree(rows.next()));
      }
      return rows.hasNext() ? answer.put("truncated", true) : answer;
    }
  }

  private static ObjectNode linesOf(String text) {
    return Json.object()
        .set("schema", Json.tree(text.lines().filter(line -> !line.isBlank()).toList()));
  }

  private static Reference referenceIn(JsonNode arguments) {
    return Reference.parse(arguments.path("ref").asText());
  }

  private static int depthIn(JsonNode arguments) {
    return arguments.path("depth").asInt(Integer.MAX_VALUE);
  }
}
