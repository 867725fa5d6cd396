package dev.kiri.executor.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.executor.http.Pages;
import dev.kiri.planner.Key;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table as Unity Catalog describes it. */
public record TableInfo(JsonNode json) {
  public TableName name() {
    return new TableName(
        Pages.required(json, "catalog_name"),
        Pages.required(json, "schema_name"),
        Pages.required(json, "name"));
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
            types.put(Pages.required(column, "name"), column.path("type_text").asText("")));
    return types;
  }

  public Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    json.path("properties").forEachEntry((name, value) -> properties.put(name, value.asText("")));
    return properties;
  }

  /** The comments and the owner, in a map that the caller may add to. */
  public Map<Key, String> commentsAndOwner() {
    Map<Key, String> values = new HashMap<>();
    values.put(Key.OWNER, text("owner"));
    values.put(Key.comment(null), text("comment"));
    json.path("columns")
        .forEach(column -> values.put(
            Key.comment(Pages.required(column, "name")), column.path("comment").asText("")));
    values.values().removeIf(String::isEmpty);
    return values;
  }
}
