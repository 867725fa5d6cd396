package dev.kiri.targets.rest;

import dev.kiri.targets.http.ReplyFields;

/**
 * A column as Unity Catalog describes it.
 *
 * @param typeText empty only in a table that is not {@link TableInfo#whole}
 * @param typeJson empty unless the type is nested
 * @param partitionIndex negative if the table is not partitioned by it
 * @param masked whether it has a mask, its own or a policy's
 */
public record ColumnInfo(
    String name,
    String typeText,
    String typeJson,
    boolean nullable,
    String comment,
    long partitionIndex,
    boolean masked) {
  static ColumnInfo parse(ReplyFields column) {
    String typeText = column.textOrEmpty("type_text");
    return new ColumnInfo(
        column.text("name"),
        typeText,
        typeText.contains("<") ? column.textOrEmpty("type_json") : "",
        column.flagOr("nullable", true),
        column.textOrEmpty("comment"),
        column.numberOr("partition_index", -1),
        TableInfo.hasPolicy(column, "mask", "effective_masks"));
  }
}
