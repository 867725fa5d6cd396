package dev.kiri.executor.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.http.Bodies;
import dev.kiri.planner.Key;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table as Unity Catalog describes it. */
public record TableInfo(JsonNode json) {
  /** A bare table with an asset's columns. Its id is one that no server would take a write for. */
  public static TableInfo assumed(TableName name, Asset asset) {
    ObjectNode json = JsonNodeFactory.instance
        .objectNode()
        .put("catalog_name", name.catalog())
        .put("schema_name", name.schema())
        .put("name", name.table())
        .put("table_id", "offline")
        .put("table_type", asset.header().kind() == AssetHeader.Kind.VIEW ? "VIEW" : "MANAGED")
        .put("data_source_format", "DELTA");
    ArrayNode columns = json.putArray("columns");
    asset
        .columns()
        .forEach(
            column -> columns.addObject().put("name", column.name()).put("type_text", "unknown"));
    return new TableInfo(json);
  }

  public TableName name() {
    return new TableName(
        Bodies.required(json, "catalog_name"),
        Bodies.required(json, "schema_name"),
        Bodies.required(json, "name"));
  }

  /** Such as {@code MANAGED} or {@code VIEW}. */
  public String type() {
    return text("table_type");
  }

  public boolean isView() {
    return type().endsWith("VIEW");
  }

  public boolean isDelta() {
    return !isView() && text("data_source_format").equals("DELTA");
  }

  /** True if the caller may only browse it, and so is shown too little of it. */
  public boolean isBrowseOnly() {
    return json.path("browse_only").asBoolean();
  }

  /** A top-level field; empty if absent. */
  public String text(String field) {
    return json.path(field).asText("");
  }

  public List<JsonNode> columns() {
    return json.path("columns")
        .valueStream()
        .sorted(Comparator.comparingInt(column -> column.path("position").asInt()))
        .toList();
  }

  public Map<String, String> columnTypes() {
    Map<String, String> types = new LinkedHashMap<>();
    columns()
        .forEach(column ->
            types.put(Bodies.required(column, "name"), column.path("type_text").asText("")));
    return types;
  }

  public Map<String, String> properties() {
    return Bodies.texts(json.path("properties"));
  }

  /** The comments and the owner, in a map that the caller may add to. */
  public Map<Key, String> commentsAndOwner() {
    Map<Key, String> values = new HashMap<>();
    values.put(Key.OWNER, text("owner"));
    values.put(Key.comment(null), text("comment"));
    json.path("columns")
        .forEach(column -> values.put(
            Key.comment(Bodies.required(column, "name")), column.path("comment").asText("")));
    values.values().removeIf(String::isEmpty);
    return values;
  }
}
