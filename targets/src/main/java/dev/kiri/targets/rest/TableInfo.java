package dev.kiri.targets.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Storage;
import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.http.ReplyFields;
import java.util.Comparator;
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
 * @param maskedColumns those with a mask, their own or a policy's
 * @param structure without keys in a listing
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
    List<String> maskedColumns,
    List<AccessPolicy> legacyPolicies,
    Structure structure,
    Map<String, String> properties,
    @Nullable String lacking) {
  public static TableInfo parse(JsonNode json) {
    ReplyFields unnamed = new ReplyFields("a table", json);
    ObjectId name = ObjectId.ofTable(
        unnamed.text("catalog_name"), unnamed.text("schema_name"), unnamed.text("name"));
    ReplyFields table = new ReplyFields(name.toString(), json);
    List<ReplyFields> columns = table.objects("columns").stream()
        .sorted(Comparator.comparingInt(column -> column.json().path("position").asInt()))
        .toList();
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
            .filter(column -> hasPolicy(column, "mask", "effective_masks"))
            .map(column -> column.text("name"))
            .toList(),
        LegacyPolicies.of(table, columns),
        Structures.of(table, columns),
        table.textsByKey("properties"),
        lacking.orElse(null));
  }

  /** This table, or the failure that makes it unreadable if the reply describes it only in part. */
  public TableInfo whole() {
    if (lacking != null) {
      throw TargetException.forbidden(lacking);
    }
    return this;
  }

  /** With the comments and the owner as its only values. */
  public LiveState state() {

    List<Observed.Partition> partitions = structure.partitionColumns().stream()
        .map(column -> new Observed.Partition(column, "identity", null, 0, true))
        .toList();
    Storage storage = new Storage(type, format, storageLocation, partitions, List.of(), List.of());
    return LiveState.described(name, owner, comment, structure, storage, properties);
  }

  private static boolean hasPolicy(ReplyFields object, String own, String inherited) {
    return !object.json().path(own).isEmpty() || !object.json().path(inherited).isEmpty();
  }
}
