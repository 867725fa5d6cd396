package dev.kiri.targets.rest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.contracts.Structure;
import dev.kiri.targets.http.ReplyFields;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Reads a table's shape from Unity Catalog's description of it. */
public final class Structures {

  private static final Map<String, String> SQL_NAMES =
      Map.of("integer", "int", "long", "bigint", "short", "smallint", "byte", "tinyint");

  private Structures() {}

  public static Structure of(TableInfo table) {
    List<Structure.Member> columns = table.columns().stream()
        .map(column -> new Structure.Member(
            column.name(),
            column.typeText(),
            column.nullable(),
            column.comment(),
            null,
            nestedIn(column)))
        .toList();
    List<String> partitions = table.columns().stream()
        .filter(column -> column.partitionIndex() >= 0)
        .sorted(Comparator.comparingLong(ColumnInfo::partitionIndex))
        .map(ColumnInfo::name)
        .toList();
    return new Structure(columns, table.primaryKey(), partitions, table.foreignKeys());
  }

  /** The SQL text of a type in Spark's JSON form, or in the Delta API's. */
  public static String typeText(JsonNode type) {
    if (!type.isObject()) {
      return SQL_NAMES.getOrDefault(type.asText(), type.asText());
    }
    return nestedTypeText(type.path("type").asText(), membersOf(type));
  }

  /** The SQL text of an array, map or struct. */
  public static String nestedTypeText(String family, List<Structure.Member> members) {
    return members.stream()
        .map(member -> (family.equals("struct") ? quoted(member.name()) + ":" : "") + member.type())
        .collect(joining(",", family + "<", ">"));
  }

  private static List<Structure.Member> nestedIn(ColumnInfo column) {
    return column.typeJson().isEmpty()
        ? List.of()
        : membersOf(parse(column.typeJson()).path("type"));
  }

  private static List<Structure.Member> membersOf(JsonNode type) {
    return switch (type.path("type").asText()) {
      case "array" -> List.of(part(type, "element"));
      case "map" -> List.of(part(type, "key"), part(type, "value"));
      default ->
        type.path("fields")
            .valueStream()
            .map(field -> member(
                field.path("name").asText(),
                field.path("type"),
                field.path("nullable").asBoolean(true),
                field.path("metadata").path("comment").asText("")))
            .toList();
    };
  }

  private static Structure.Member part(JsonNode type, String name) {
    return member(
        name, type.path(type.has(name + "Type") ? name + "Type" : name + "-type"), true, "");
  }

  private static Structure.Member member(
      String name, JsonNode type, boolean nullable, String comment) {
    return new Structure.Member(name, typeText(type), nullable, comment, null, membersOf(type));
  }

  private static String quoted(String name) {
    return name.matches("\\w+") ? name : "`" + name.replace("`", "``") + "`";
  }

  private static JsonNode parse(String typeJson) {
    try {
      return ReplyFields.JSON.readTree(typeJson);
    } catch (JsonProcessingException theTypeTextStillServes) {
      return MissingNode.getInstance();
    }
  }
}
