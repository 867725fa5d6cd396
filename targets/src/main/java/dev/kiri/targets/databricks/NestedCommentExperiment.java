package dev.kiri.targets.databricks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.targets.http.Bodies;
import dev.kiri.targets.probe.Verdict;
import dev.kiri.targets.rest.UnityRest;

/**
 * Whether a table's reply shows the comment of a struct's field, and COMMENT ON COLUMN takes such a
 * field. It writes only the comment that the field has: one that the reply hid would be lost.
 */
record NestedCommentExperiment(ProbeRequests requests) {
  Verdict run() {
    JsonNode reply =
        requests.api().get(UnityRest.pathOf(requests.info().name())).orThrow();
    boolean hasStruct = false;
    for (JsonNode column : reply.path("columns")) {
      for (JsonNode field : typeOf(column).path("fields")) {
        hasStruct = true;
        String comment = field.path("metadata").path("comment").asText("");
        if (!comment.isEmpty()) {
          return rewrite(
              Sql.name(column.path("name").asText(), field.path("name").asText()), comment);
        }
      }
    }
    return hasStruct
        ? Verdict.note("type_json shows none")
        : Verdict.skipped("needs a struct column with a comment on a field");
  }

  private Verdict rewrite(String field, String comment) {
    String literal = Sql.literal(comment);
    // A comment that needs escapes might not come back as it was.
    if (!requests.hasWarehouse() || !Sql.canName(field) || !literal.equals("'" + comment + "'")) {
      return Verdict.note("type_json shows it");
    }
    requests.execute("COMMENT ON COLUMN %s.%s IS %s"
        .formatted(Sql.name(requests.info().name()), field, literal));
    return Verdict.note("type_json shows it, and COMMENT ON COLUMN takes it");
  }

  private static JsonNode typeOf(JsonNode column) {
    try {
      return Bodies.JSON.readTree(column.path("type_json").asText("")).path("type");
    } catch (JsonProcessingException malformed) {
      return MissingNode.getInstance();
    }
  }
}
