package dev.kiri.targets.properties;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.planner.Key;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a field in a schema as the Delta and Iceberg APIs spell one. */
public final class SchemaJson {
  private SchemaJson() {}

  /** The column or nested field that a comment's key is about, if the schema has it. */
  public static Optional<ObjectNode> fieldOf(JsonNode struct, Key key) {
    JsonNode field = MissingNode.getInstance();
    JsonNode type = struct;
    for (String step :
        Stream.concat(Stream.ofNullable(key.column()), key.fieldPath().stream()).toList()) {
      field = type.path("fields")
          .valueStream()
          .filter(each -> each.path("name").asText().equals(step))
          .findFirst()
          .orElse(MissingNode.getInstance());
      type = type.has("fields")
          ? field.path("type")
          : type.path(type.has(step) ? step : step + "-type");
    }
    return field instanceof ObjectNode found ? Optional.of(found) : Optional.empty();
  }
}
