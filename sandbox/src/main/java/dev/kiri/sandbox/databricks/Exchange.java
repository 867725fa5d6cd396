package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * A call that found its route.
 *
 * @param segments the decoded path segments that stand for the route's stars
 */
record Exchange(ApiRequest call, Principal caller, List<String> segments) {
  String segment(int index) {
    return segments.get(index);
  }

  String query(String name) {
    String value = call.query().getOrDefault(name, "");
    if (value.isEmpty()) {
      throw ApiError.invalid("Missing required field: " + name);
    }
    return value;
  }

  boolean flag(String name) {
    return "true".equals(call.query().get(name));
  }

  /** The fields named by {@code update_mask}, which must be among those given. */
  List<String> mask(String... updatable) {
    List<String> fields = List.of(query("update_mask").split(",", -1));
    if (!List.of(updatable).containsAll(fields)) {
      throw ApiError.invalid("Invalid update_mask: " + query("update_mask"));
    }
    return fields;
  }

  JsonNode body(String... known) {
    return only(call.json(), known);
  }

  /** A workspace would ignore a misspelt field, and so hide the mistake. */
  static JsonNode only(JsonNode object, String... known) {
    if (!object.isObject()) {
      throw ApiError.invalid("Expected an object with " + List.of(known));
    }
    object.fieldNames().forEachRemaining(name -> {
      if (!List.of(known).contains(name)) {
        throw ApiError.invalid("Unknown field: " + name);
      }
    });
    return object;
  }

  static String text(JsonNode object, String field) {
    if (!object.path(field).isTextual() || object.path(field).asText().isEmpty()) {
      throw ApiError.invalid("Missing required field: " + field);
    }
    return object.path(field).asText();
  }
}
