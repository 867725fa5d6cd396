package dev.kiri.contracts.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * What a dbt project says about a node or one of its columns. Text that it leaves out is empty.
 *
 * @param path a column's name and, for a nested field, the steps below it; empty for a node
 * @param tags dbt's own, and {@code databricks_tags} as {@code key:value}
 * @param columns empty for a column
 */
public record DbtProperties(
    List<String> path,
    String description,
    String type,
    boolean notNull,
    boolean primaryKey,
    JsonNode meta,
    List<String> tags,
    List<DbtProperties> columns) {}
