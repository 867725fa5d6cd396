package dev.kiri.graph.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.executor.live.TargetException;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import java.time.Duration;
import java.time.Instant;

/**
 * What the catalog lends for reading one table, renewed before it expires. It is only ever held in
 * memory, and kiri looks for storage credentials nowhere else.
 */
final class TemporaryCredentials {
  private static final Duration MARGIN = Duration.ofMinutes(1);

  private final Api api;
  private final TableInfo table;
  private JsonNode temporary = MissingNode.getInstance();

  TemporaryCredentials(Api api, TableInfo table) {
    this.api = api;
    this.table = table;
  }

  /** The fields of one cloud's credential, such as {@code aws_temp_credentials}. */
  ReplyFields current(String kind) {
    long expiry = temporary.path("expiration_time").asLong();
    if (temporary.isMissingNode()
        || (expiry > 0 && Instant.now().plus(MARGIN).isAfter(Instant.ofEpochMilli(expiry)))) {
      temporary = borrow();
    }
    if (temporary.path(kind).isEmpty()) {
      throw TargetException.failed(
          "the catalog lends no '%s' for %s, and kiri uses no other credentials"
              .formatted(kind, table.name()));
    }
    return new ReplyFields("a credential", temporary.path(kind));
  }

  private JsonNode borrow() {
    ApiResponse answer = api.send(
        "POST",
        UnityRest.BASE + "/temporary-table-credentials",
        JsonNodeFactory.instance.objectNode().put("table_id", table.id()).put("operation", "READ"));
    if (answer.status() == 403) {
      throw TargetException.forbidden(
          "reading the files of %s needs SELECT and, on Databricks, EXTERNAL USE SCHEMA and external data access (%s)"
              .formatted(table.name(), answer.description()));
    }
    return answer.orThrow();
  }
}
