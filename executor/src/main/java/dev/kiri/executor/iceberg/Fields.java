package dev.kiri.executor.iceberg;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.executor.http.Bodies;
import dev.kiri.executor.rest.Structures;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An Iceberg schema's fields, with their types as text. */
final class Fields {
  private Fields() {}

  /** Of a schema, or of any type. */
  static List<Structure.Member> of(JsonNode type) {
    return switch (type.path("type").asText()) {
      case "list" -> List.of(part(type, "element"));
      case "map" -> List.of(part(type, "key"), part(type, "value"));
      default ->
        type.path("fields")
            .valueStream()
            .map(field -> member(
                Bodies.required(field, "name"),
                field.path("type"),
                field.path("required").asBoolean(),
                field.path("doc").asText(""),
                field.path("id").asInt()))
            .toList();
    };
  }

  /** Every field at any depth by its id, each named by its dotted path. */
  static Map<Integer, Structure.Member> byId(JsonNode schema) {
    Map<Integer, Structure.Member> all = new TreeMap<>();
    addAll("", of(schema), all);
    return all;
  }

  private static void addAll(
      String prefix, List<Structure.Member> members, Map<Integer, Structure.Member> all) {
    for (Structure.Member member : members) {
      all.put(
          requireNonNull(member.id()),
          new Structure.Member(
              prefix + member.name(),
              member.type(),
              member.nullable(),
              member.comment(),
              member.id(),
              member.members()));
      addAll(prefix + member.name() + ".", member.members(), all);
    }
  }

  private static Structure.Member part(JsonNode type, String name) {
    return member(
        name,
        type.path(name),
        type.path(name + "-required").asBoolean(true),
        "",
        type.path(name + "-id").asInt());
  }

  private static Structure.Member member(
      String name, JsonNode type, boolean required, String doc, int id) {
    List<Structure.Member> members = type.isObject() ? of(type) : List.of();
    String family = type.path("type").asText().replace("list", "array");
    return new Structure.Member(
        name,
        type.isObject()
            ? Structures.nestedTypeText(family, members)
            : type.asText().replace(" ", ""),
        !required,
        doc,
        id,
        members);
  }
}
