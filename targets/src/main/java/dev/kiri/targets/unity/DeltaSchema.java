package dev.kiri.targets.unity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.properties.SchemaJson;
import dev.kiri.targets.rest.Structures;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A table's columns as the Delta API holds them, and the version they were read at. */
record DeltaSchema(String etag, JsonNode columns) {

  static DeltaSchema of(JsonNode answer) {
    JsonNode metadata = answer.path("metadata");
    if (!metadata.path("columns").path("fields").isArray()) {
      throw TargetException.failed("the Delta API's answer lacks the table's columns");
    }
    return new DeltaSchema(
        new ReplyFields("a table", metadata).text("etag"), metadata.path("columns"));
  }

  /**
   * Comments that only the schema holds, as when a writer never filled in the catalog's own field.
   */
  Map<Key, String> comments() {
    Map<Key, String> comments = new HashMap<>();
    columns
        .path("fields")
        .forEach(field -> comments.put(
            Key.comment(nameOf(field)), field.path("metadata").path("comment").asText("")));
    comments.values().removeIf(String::isEmpty);
    return comments;
  }

  /**
   * The same schema with the comments among these values. The server erases any that is not sent.
   */
  JsonNode withComments(Map<Key, String> values) {
    JsonNode copy = columns.deepCopy();
    values.forEach((key, comment) -> Optional.of(key)
        .filter(Key::isComment)
        .flatMap(unused -> SchemaJson.fieldOf(copy, key))
        .ifPresent(field -> {
          if (comment.isEmpty()) {
            field.withObjectProperty("metadata").remove("comment");
          } else {
            field.withObjectProperty("metadata").put("comment", comment);
          }
        }));
    return copy;
  }

  private static String nameOf(JsonNode field) {
    return new ReplyFields("a column", field).text("name");
  }

  /** Says which column's type text the server would rewrite on getting this schema back, if any. */
  Optional<String> retyping(Map<String, String> columnTypes) {
    for (JsonNode field : columns.path("fields")) {
      String name = nameOf(field);
      String now = columnTypes.getOrDefault(name, "");
      String then = Structures.typeText(field.path("type"));
      if (!now.replaceAll("[\\s`]", "").equalsIgnoreCase(then.replaceAll("[\\s`]", ""))) {
        return Optional.of(
            "writing column comments would make the server change the type of '%s' from %s to %s"
                .formatted(name, now, then));
      }
    }
    return Optional.empty();
  }
}
