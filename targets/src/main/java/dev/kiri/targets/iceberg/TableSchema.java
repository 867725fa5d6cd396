package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.planner.observed.Observed;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.rest.Structures;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One version of a table's schema.
 *
 * @param fields with their types as text
 * @param json as the server gave it, since a commit must send back what kiri does not know too
 */
record TableSchema(
    int id, List<Structure.Member> fields, List<Integer> identifierIds, JsonNode json) {
  static TableSchema read(int id, ReplyFields json) {
    Stream<JsonNode> identifiers = json.json().path("identifier-field-ids").valueStream();
    return new TableSchema(
        id, fieldsOf(json), identifiers.map(JsonNode::asInt).toList(), json.json());
  }

  Structure structure(List<Observed.Partition> partitions) {
    Map<Integer, Structure.Member> all = fieldsById();
    List<String> key = identifierIds.stream()
        .flatMap(id -> Stream.ofNullable(all.get(id)))
        .map(Structure.Member::name)
        .toList();
    List<String> partitionColumns = partitions.stream()
        .filter(field -> field.current() && !field.transform().equals("void"))
        .map(Observed.Partition::column)
        .distinct()
        .toList();
    return new Structure(fields, key, partitionColumns, List.of());
  }

  /** Every field at any depth by its id, each named by its dotted path. */
  Map<Integer, Structure.Member> fieldsById() {
    Map<Integer, Structure.Member> all = new TreeMap<>();
    addAll("", fields, all);
    return all;
  }

  private static void addAll(
      String prefix, List<Structure.Member> members, Map<Integer, Structure.Member> all) {
    for (Structure.Member member : members) {
      String path = prefix + member.name();
      int id = requireNonNull(member.id());
      all.put(
          id,
          new Structure.Member(
              path, member.type(), member.nullable(), member.comment(), id, member.members()));
      addAll(path + ".", member.members(), all);
    }
  }

  private static List<Structure.Member> fieldsOf(ReplyFields struct) {
    return struct.requiredObjects("fields").stream()
        .map(field -> member(
            field.text("name"),
            typeIn(field, "type"),
            field.flag("required"),
            field.textOrEmpty("doc"),
            field.integer("id")))
        .toList();
  }

  private static Structure.Member part(ReplyFields type, String name) {
    return member(
        name,
        typeIn(type, name),
        name.equals("key") || type.flag(name + "-required"),
        "",
        type.integer(name + "-id"));
  }

  private static ReplyFields typeIn(ReplyFields owner, String field) {
    return new ReplyFields(
        owner.subject(), owner.required(field, type -> type.isTextual() || type.isObject()));
  }

  private static Structure.Member member(
      String name, ReplyFields type, boolean required, String doc, int id) {
    if (type.json().isTextual()) {
      return new Structure.Member(
          name, type.json().asText().replace(" ", ""), !required, doc, id, List.of());
    }
    String family = type.text("type");
    List<Structure.Member> members = switch (family) {
      case "list" -> List.of(part(type, "element"));
      case "map" -> List.of(part(type, "key"), part(type, "value"));
      default -> fieldsOf(type);
    };
    String text = Structures.nestedTypeText(family.replace("list", "array"), members);
    return new Structure.Member(name, text, !required, doc, id, members);
  }
}
