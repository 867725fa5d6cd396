package dev.kiri.executor.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.executor.http.Answer;
import dev.kiri.executor.http.Api;
import dev.kiri.executor.rest.TableInfo;
import dev.kiri.executor.rest.UnityRest;
import dev.kiri.planner.live.CatalogException;
import java.time.Duration;
import java.time.Instant;

/**
 * What the catalog lends for reading one table, renewed before it expires. It is only ever held in
 * memory, and kiri looks for storage credentials nowhere else.
 */
public final class TemporaryCredentials {
  private static final Duration MARGIN = Duration.ofMinutes(1);

  private final Api api;
  private final TableInfo table;
  private JsonNode lent = MissingNode.getInstance();

  public TemporaryCredentials(Api api, TableInfo table) {
    this.api = api;
    this.table = table;
  }

  /** The fields of one cloud's credential, such as {@code aws_temp_credentials}. */
  JsonNode current(String kind) {
    long expiry = lent.path("expiration_time").asLong();
    if (lent.isMissingNode()
        || (expiry > 0 && Instant.now().plus(MARGIN).isAfter(Instant.ofEpochMilli(expiry)))) {
      lent = borrow();
    }
    if (lent.path(kind).isEmpty()) {
      throw new CatalogException(
          CatalogException.Reason.FAILED,
          "the catalog lends no '%s' for %s, and kiri uses no other credentials"
              .formatted(kind, table.name()));
    }
    return lent.path(kind);
  }

  private JsonNode borrow() {
    Answer answer = api.send(
        "POST",
        UnityRest.BASE + "/temporary-table-credentials",
        JsonNodeFactory.instance.objectNode().put("table_id", table.id()).put("operation", "READ"));
    if (answer.status() == 403) {
      throw new CatalogException(
          CatalogException.Reason.FORBIDDEN,
          "reading the files of %s needs SELECT and, on Databricks, EXTERNAL USE SCHEMA and external data access (%s)"
              .formatted(table.name(), answer.description()));
    }
    return answer.orThrow();
  }
}
