package dev.kiri.executor.databricks;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.executor.http.Api;
import dev.kiri.executor.http.Backoff;
import dev.kiri.executor.http.Clients;
import dev.kiri.executor.http.HttpSettings;
import dev.kiri.planner.live.CatalogException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Reads the whole result of a SELECT, at any size, or fails. */
record Queries(Api api, Warehouse warehouse, HttpSettings settings) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Hands over each row once, as an array of texts and nulls. */
  void forEachRow(String statement, Consumer<JsonNode> action) {
    readAll(Warehouse.request(warehouse.id(), statement), action);
  }

  void forEachRow(String statement, ArrayNode parameters, Consumer<JsonNode> action) {
    readAll(Warehouse.request(warehouse.id(), statement).set("parameters", parameters), action);
  }

  private void readAll(ObjectNode request, Consumer<JsonNode> action) {
    JsonNode answer = wholeAnswer(request);
    long rows = 0;
    Set<String> followed = new HashSet<>();
    JsonNode chunk = answer.path("result");
    while (true) {
      chunk.path("data_array").forEach(action);
      rows += chunk.path("data_array").size();
      String next = chunk.path("next_chunk_internal_link").asText("");
      for (JsonNode link : chunk.path("external_links")) {
        rows += download(link, action);
        next = link.path("next_chunk_internal_link").asText(next);
      }
      if (next.isEmpty()) {
        break;
      }
      if (!next.startsWith("/") || !followed.add(next)) {
        throw failure("links its chunks in a way that cannot be followed");
      }
      chunk = api.get(next).orThrow();
    }
    long promised = answer.path("manifest").path("total_row_count").asLong(rows);
    if (rows != promised) {
      throw failure("held %s of its %s rows".formatted(rows, promised));
    }
  }

  /** Inline first, since a workspace may forbid links or a network may block them. */
  private JsonNode wholeAnswer(ObjectNode request) {
    CatalogException inlineFailure;
    try {
      return select(request, "INLINE");
    } catch (CatalogException failure) {
      if (failure.reason() != CatalogException.Reason.FAILED) {
        throw failure;
      }
      inlineFailure = failure;
    }
    try {
      return select(request, "EXTERNAL_LINKS");
    } catch (CatalogException failure) {
      throw failure.line().equals(inlineFailure.line())
          ? failure
          : new CatalogException(
              CatalogException.Reason.FAILED,
              inlineFailure.line() + "; with external links, " + failure.line());
    }
  }

  private JsonNode select(ObjectNode request, String disposition) {
    JsonNode answer = warehouse.run(
        request.deepCopy().put("disposition", disposition).put("format", "JSON_ARRAY"));
    if (!answer.path("manifest").isObject()
        || !answer.path("status").path("state").asText().equals("SUCCEEDED")) {
      throw failure("is no longer there");
    }
    if (answer.path("manifest").path("truncated").asBoolean()) {
      throw failure("was truncated");
    }
    return answer;
  }

  /**
   * The link and its headers are credentials of their own: they are never shown, and the
   * workspace's never go there.
   */
  private long download(JsonNode link, Consumer<JsonNode> action) {
    HttpUrl url = HttpUrl.parse(link.path("external_link").asText());
    if (url == null || (!url.isHttps() && api.host().startsWith("https:"))) {
      throw failure("has a link that is not HTTPS");
    }
    Request.Builder request = new Request.Builder().url(url);
    link.path("http_headers").forEachEntry((name, value) -> request.header(name, value.asText()));
    OkHttpClient client = Clients.forScheme(url, settings);
    Backoff backoff = new Backoff();
    long handedOver = 0;
    while (true) {
      String cause;
      try (Response response = client.newCall(request.build()).execute();
          JsonParser rows = JSON.createParser(response.body().byteStream())) {
        cause = response.isSuccessful() ? "it is not a list of rows" : "HTTP " + response.code();
        if (response.isSuccessful() && rows.nextToken() == JsonToken.START_ARRAY) {
          for (long index = 0; rows.nextToken() == JsonToken.START_ARRAY; index++) {
            JsonNode row = JSON.readTree(rows);
            if (index == handedOver) {
              action.accept(row);
              handedOver++;
            }
          }
          if (rows.currentToken() == JsonToken.END_ARRAY) {
            return handedOver;
          }
        }
      } catch (IOException failure) {
        cause = failure.getClass().getSimpleName();
      } finally {
        client.connectionPool().evictAll();
      }
      if (!backoff.waitAfter(Backoff.Setback.FAULT, Duration.ZERO)) {
        throw failure("could not be downloaded from the workspace's storage: " + cause);
      }
    }
  }

  private static CatalogException failure(String what) {
    return new CatalogException(CatalogException.Reason.FAILED, "a query's result " + what);
  }
}
