package dev.kiri.executor.rest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.kiri.contracts.Structure;
import dev.kiri.executor.http.Bodies;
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
            Bodies.required(column, "name"),
            column.path("type_text").asText(""),
            column.path("nullable").asBoolean(true),
            column.path("comment").asText(""),
            null,
            nestedIn(column)))
        .toList();
    List<String> partitions = table.columns().stream()
        .filter(column -> column.path("partition_index").isNumber())
        .sorted(Comparator.comparingInt(column -> column.path("partition_index").asInt()))
        .map(column -> column.path("name").asText())
        .toList();
    JsonNode constraints = table.json().path("table_constraints");
    List<Structure.ForeignKey> foreignKeys =
        constraints.findValues("foreign_key_constraint").stream()
            .filter(JsonNode::isObject)
            .map(key -> new Structure.ForeignKey(
                texts(key.path("child_columns")),
                key.path("parent_table").asText(),
                texts(key.path("parent_columns"))))
            .sorted(Comparator.comparing(Structure.ForeignKey::toString))
            .toList();
    return new Structure(
        columns,
        constraints.findValues("primary_key_constraint").stream()
            .flatMap(key -> texts(key.path("child_columns")).stream())
            .toList(),
        partitions,
        foreignKeys);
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

  private static List<Structure.Member> nestedIn(JsonNode column) {
    return column.path("type_text").asText("").contains("<")
        ? membersOf(parse(column.path("type_json").asText("{}")).path("type"))
        : List.of();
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

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static JsonNode parse(String typeJson) {
    try {
      return Bodies.JSON.readTree(typeJson);
    } catch (JsonProcessingException theTypeTextStillServes) {
      return MissingNode.getInstance();
    }
  }
}
