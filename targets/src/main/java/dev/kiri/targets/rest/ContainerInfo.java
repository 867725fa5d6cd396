package dev.kiri.targets.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/**
 * A catalog or schema as Unity Catalog describes it.
 *
 * @param type such as {@code SYSTEM_CATALOG}; empty for a schema, and on the open-source server
 */
public record ContainerInfo(
    String name, String type, String owner, String comment, Map<String, String> properties) {
  static ContainerInfo parse(JsonNode json) {
    ReplyFields container = new ReplyFields("a catalog or schema", json);
    return new ContainerInfo(
        container.text("name"),
        container.textOrEmpty("catalog_type"),
        container.textOrEmpty("owner"),
        container.textOrEmpty("comment"),
        container.textsByKey("properties"));
  }
}
