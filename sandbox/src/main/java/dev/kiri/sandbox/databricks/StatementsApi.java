package dev.kiri.sandbox.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/** SQL statements, their results, and the cloud storage that external links point at. */
record StatementsApi(
    StandInWarehouse warehouse, Set<Quirk> quirks, URI storage, String linkSecret) {
  static final String BASE = "/api/2.0/sql/statements";

  private static final String LINK_HEADER = "x-storage-key";
  private static final int LONGEST_STATEMENT = 16 << 20;

  void addTo(Routes routes) {
    routes.add("GET /api/2.0/sql/warehouses/*", this::describeWarehouse);
    routes.add("POST " + BASE, this::submit);
    routes.add("GET " + BASE + "/*", this::poll);
    routes.add(
        "GET " + BASE + "/*/result/chunks/*",
        exchange -> Reply.ok(chunk(addressed(exchange), Paging.number(exchange.segment(1)))),
        "row_offset");
    routes.add("POST " + BASE + "/*/cancel", exchange -> {
      warehouse.cancel(addressed(exchange));
      return Reply.empty();
    });
  }

  /** Answers for the storage server. */
  Reply download(ApiRequest call) {
    if (call.headers().containsKey("authorization")) {
      return Reply.error(400, "InvalidArgument", "Only one auth mechanism allowed.");
    }
    String[] path = call.path().split("/");
    if (path.length != 3
        || !linkSecret.equals(call.query().get("signature"))
        || !linkSecret.equals(call.header(LINK_HEADER))) {
      return Reply.error(403, "AccessDenied", "The request signature does not match.");
    }
    return Reply.ok(stored(warehouse.statement(path[1]), Paging.number(path[2])).rows());
  }

  private Reply describeWarehouse(Exchange exchange) {
    warehouse.requireUsable(exchange.caller(), exchange.segment(0));
    return Reply.ok(Reply.object()
        .put("id", StandInWarehouse.ID)
        .put("name", "Starter Warehouse")
        .put("state", warehouse.isStarting() ? "STARTING" : "RUNNING"));
  }

  private Reply submit(Exchange exchange) {
    JsonNode request = exchange.body(
        "warehouse_id",
        "statement",
        "parameters",
        "wait_timeout",
        "on_wait_timeout",
        "disposition",
        "format",
        "row_limit",
        "byte_limit");
    warehouse.requireUsable(exchange.caller(), Exchange.text(request, "warehouse_id"));
    String wait = option(request, "wait_timeout", "10s", "(0|[5-9]|[1-4]\\d|50)s");
    boolean cancels =
        option(request, "on_wait_timeout", "CONTINUE", "CONTINUE|CANCEL").equals("CANCEL");
    option(request, "format", "JSON_ARRAY", "JSON_ARRAY");
    option(request, "disposition", "INLINE", "INLINE|EXTERNAL_LINKS");
    Statement statement = new Statement(exchange.caller(), request);
    if (statement.linked && quirks.contains(Quirk.NO_EXTERNAL_LINKS)) {
      throw ApiError.invalid("The EXTERNAL_LINKS disposition is disabled for this workspace.");
    }
    if (statement.sql.getBytes(UTF_8).length > LONGEST_STATEMENT) {
      throw ApiError.invalid("The statement is longer than 16 MiB.");
    }
    warehouse.submit(statement);
    if (wait.equals("0s")) {
      ObjectNode accepted = Reply.object().put("statement_id", statement.id);
      accepted.putObject("status").put("state", "PENDING");
      return Reply.ok(accepted);
    }
    Duration delay =
        statement.state == Statement.State.RUNNING ? Duration.parse("PT" + wait) : Duration.ZERO;
    if (cancels) {
      warehouse.cancel(statement);
    }
    return new Reply(200, render(statement), delay);
  }

  private Reply poll(Exchange exchange) {
    Statement statement = addressed(exchange);
    warehouse.advance(statement);
    return Reply.ok(render(statement));
  }

  private Statement addressed(Exchange exchange) {
    return warehouse.statement(exchange.segment(0));
  }

  private static String option(JsonNode request, String name, String fallback, String allowed) {
    String value = request.path(name).asText(fallback);
    if (!value.matches(allowed)) {
      throw ApiError.invalid("Invalid " + name + ": " + value);
    }
    return value;
  }

  private ObjectNode render(Statement statement) {
    ObjectNode json = Reply.object().put("statement_id", statement.id);
    ObjectNode status = json.putObject("status").put("state", statement.state.name());
    if (statement.state == Statement.State.FAILED) {
      status
          .putObject("error")
          .put("error_code", "BAD_REQUEST")
          .put("message", statement.error + "\n\n== SQL ==\n" + statement.sql);
    }
    Result result = statement.result;
    if (result != null) {
      json.set("manifest", result.manifest());
      json.set("result", result.chunks.isEmpty() ? Reply.object() : chunk(statement, 0));
    }
    return json;
  }

  private ObjectNode chunk(Statement statement, int index) {
    Result.Chunk chunk = stored(statement, index);
    ObjectNode json = Reply.object()
        .put("chunk_index", index)
        .put("row_offset", chunk.offset)
        .put("row_count", chunk.count);
    if (index + 1 < requireNonNull(statement.result).chunks.size()) {
      json.put("next_chunk_index", index + 1)
          .put(
              "next_chunk_internal_link",
              "%s/%s/result/chunks/%d?row_offset=%d"
                  .formatted(BASE, statement.id, index + 1, chunk.offset + chunk.count));
    }
    if (!statement.linked) {
      return json.set("data_array", chunk.rows());
    }
    json.put(
            "external_link",
            "%s/%s/%d?signature=%s".formatted(storage, statement.id, index, linkSecret))
        .put("expiration", Instant.now().plus(Duration.ofMinutes(15)).toString())
        .putObject("http_headers")
        .put(LINK_HEADER, linkSecret);
    ObjectNode links = Reply.object();
    links.putArray("external_links").add(json);
    return links;
  }

  private static Result.Chunk stored(Statement statement, int index) {
    if (statement.result == null || index >= statement.result.chunks.size()) {
      throw ApiError.missing("NOT_FOUND", "Chunk " + index);
    }
    return statement.result.chunks.get(index);
  }
}
