package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A submitted statement and how far it has come. Its warehouse moves it on. */
final class Statement {
  enum State {
    PENDING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELED
  }

  final String id = UUID.randomUUID().toString();
  final Principal caller;
  final String sql;
  final Map<String, String> parameters = new HashMap<>();
  final boolean linked;
  final long rowLimit;
  final long byteLimit;
  State state = State.PENDING;
  String error = "";

  @Nullable
  Result result;

  Statement(Principal caller, JsonNode request) {
    this.caller = caller;
    sql = Exchange.text(request, "statement");
    linked = request.path("disposition").asText().equals("EXTERNAL_LINKS");
    rowLimit = request.path("row_limit").asLong(Long.MAX_VALUE);
    byteLimit = request.path("byte_limit").asLong(Long.MAX_VALUE);
    for (JsonNode parameter : request.path("parameters")) {
      Exchange.only(parameter, "name", "value", "type");
      parameters.put(Exchange.text(parameter, "name"), parameter.path("value").asText());
    }
  }

  boolean isOpen() {
    return state == State.PENDING || state == State.RUNNING;
  }
}
