package dev.kiri.targets.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Asset;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as Unity Catalog describes it. An optional text that the reply leaves out is empty.
 *
 * @param type such as {@code MANAGED} or {@code VIEW}
 * @param browseOnly whether the caller may only browse it, and so is shown too little of it
 * @param rowFiltered whether it has a row filter, its own or a policy's
 * @param primaryKey empty in a listing, as are the foreign keys
 * @param lacking says what the reply should hold and does not. That is no error until
 *     {@link #whole} is asked for, so that another team's odd table does not spoil a listing.
 */
public record TableInfo(
    ObjectId name,
    String id,
    String type,
    String format,
    String owner,
    String comment,
    String storageLocation,
    String pipelineId,
    long updatedAt,
    boolean browseOnly,
    boolean rowFiltered,
    List<ColumnInfo> columns,
    Map<String, String> properties,
    List<String> primaryKey,
    List<Structure.ForeignKey> foreignKeys,
    @Nullable String lacking) {
  public static TableInfo parse(JsonNode json) {
    ReplyFields unnamed = new ReplyFields("a table", json);
    ObjectId name = ObjectId.ofTable(
        unnamed.text("catalog_name"), unnamed.text("schema_name"), unnamed.text("name"));
    ReplyFields table = new ReplyFields(name.toString(), json);
    List<ReplyFields> columns = table.objects("columns");
    Optional<String> lacking = Stream.concat(
            Stream.of("table_type", "columns").filter(field -> !table.has(field)),
            columns.stream().filter(column -> !column.has("type_text")).map(column -> "type_text"))
        .findFirst()
        .map(table::lack);
    return new TableInfo(
        name,
        table.textOrEmpty("table_id"),
        table.textOrEmpty("table_type"),
        table.textOrEmpty("data_source_format"),
        table.textOrEmpty("owner"),
        table.textOrEmpty("comment"),
        table.textOrEmpty("storage_location"),
        table.textOrEmpty("pipeline_id"),
        table.numberOr("updated_at", 0),
        table.flagOr("browse_only", false),
        hasPolicy(table, "row_filter", "effective_row_filters"),
        columns.stream()
            .sorted(
                Comparator.comparingInt(column -> column.json().path("position").asInt()))
            .map(ColumnInfo::parse)
            .toList(),
        table.textsByKey("properties"),
        constraints(table, "primary_key_constraint")
            .flatMap(key -> key.texts("child_columns").stream())
            .toList(),
        constraints(table, "foreign_key_constraint")
            .map(key -> new Structure.ForeignKey(
                key.texts("child_columns"), key.text("parent_table"), key.texts("parent_columns")))
            .sorted(Comparator.comparing(Structure.ForeignKey::toString))
            .toList(),
        lacking.orElse(null));
  }

  /** A bare table with an asset's columns. Its id is one that no server would take a write for. */
  public static TableInfo assumed(ObjectId name, Asset asset) {
    ObjectNode json = JsonNodeFactory.instance
        .objectNode()
        .put("catalog_name", name.catalog())
        .put("schema_name", name.schema())
        .put("name", name.name())
        .put("table_id", "offline")
        .put("table_type", asset.header().kind() == AssetHeader.Kind.VIEW ? "VIEW" : "MANAGED")
        .put("data_source_format", "DELTA");
    ArrayNode columns = json.putArray("columns");
    asset
        .columns()
        .forEach(
            column -> columns.addObject().put("name", column.name()).put("type_text", "unknown"));
    return parse(json);
  }

  /** This table, or the failure that makes it unreadable if the reply describes it only in part. */
  public TableInfo whole() {
    if (lacking != null) {
      throw new TargetException(TargetException.Reason.FORBIDDEN, lacking);
    }
    return this;
  }

  public boolean isView() {
    return type.endsWith("VIEW");
  }

  public boolean isDelta() {
    return !isView() && format.equals("DELTA");
  }

  public Map<String, String> columnTypes() {
    Map<String, String> types = new LinkedHashMap<>();
    columns.forEach(column -> types.put(column.name(), column.typeText()));
    return types;
  }

  /** The comments and the owner, in a map that the caller may add to. */
  public Map<Key, String> commentsAndOwner() {
    Map<Key, String> values = new HashMap<>();
    values.put(Key.OWNER, owner);
    values.put(Key.comment(null), comment);
    columns.forEach(column -> values.put(Key.comment(column.name()), column.comment()));
    values.values().removeIf(String::isEmpty);
    return values;
  }

  static boolean hasPolicy(ReplyFields object, String own, String inherited) {
    return !object.json().path(own).isEmpty() || !object.json().path(inherited).isEmpty();
  }

  private static Stream<ReplyFields> constraints(ReplyFields table, String sort) {
    return table.objects("table_constraints").stream()
        .filter(constraint -> constraint.has(sort))
        .map(constraint -> constraint.object(sort));
  }
}
