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
import java.util.stream.Stream;

/** Reads a table's shape from Unity Catalog's description of it. */
public final class Structures {

  private static final Map<String, String> SQL_NAMES =
      Map.of("integer", "int", "long", "bigint", "short", "smallint", "byte", "tinyint");

  private Structures() {}

  static Structure of(ReplyFields table, List<ReplyFields> columns) {
    return new Structure(
        columns.stream().map(Structures::column).toList(),
        constraints(table, "primary_key_constraint")
            .flatMap(key -> key.texts("child_columns").stream())
            .toList(),
        columns.stream()
            .filter(column -> column.numberOr("partition_index", -1) >= 0)
            .sorted(Comparator.comparingLong(column -> column.number("partition_index")))
            .map(column -> column.text("name"))
            .toList(),
        constraints(table, "foreign_key_constraint")
            .map(key -> new Structure.ForeignKey(
                key.texts("child_columns"), key.text("parent_table"), key.texts("parent_columns")))
            .sorted(Comparator.comparing(Structure.ForeignKey::toString))
            .toList());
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

  private static Stream<ReplyFields> constraints(ReplyFields table, String sort) {
    return table.objects("table_constraints").stream()
        .filter(constraint -> constraint.has(sort))
        .map(constraint -> constraint.object(sort));
  }

  /** Its type is empty only in a table that is not {@link TableInfo#whole}. */
  private static Structure.Member column(ReplyFields column) {
    String type = column.textOrEmpty("type_text");
    return new Structure.Member(
        column.text("name"),
        type,
        column.flagOr("nullable", true),
        column.textOrEmpty("comment"),
        null,
        type.contains("<")
            ? membersOf(parse(column.textOrEmpty("type_json")).path("type"))
            : List.of());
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
