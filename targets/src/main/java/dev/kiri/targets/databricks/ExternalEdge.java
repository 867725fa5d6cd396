package dev.kiri.targets.databricks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One edge of external lineage.
 *
 * @param columns for each column of the target, the source's columns that feed it
 */
record ExternalEdge(End source, End target, SortedMap<String, SortedSet<String>> columns) {
  static final String PATH = "/api/2.0/lineage-tracking/external-lineage";

  /** A table or an external metadata object. */
  record End(String type, String name) {
    static End table(String name) {
      return new End("table", name);
    }

    static End of(ExternalObject object) {
      return new End("external_metadata", object.name());
    }

    /** Any other sort of end has an empty name. */
    static End parse(ReplyFields end) {
      String type = end.has("table") ? "table" : "external_metadata";
      return new End(type, end.has(type) ? Names.fold(end.object(type).text("name")) : "");
    }

    boolean isTable() {
      return type.equals("table");
    }

    private String addedTo(String path, String side) {
      return Urls.withQuery(
          path, "external_lineage_relationship.%s.%s.name".formatted(side, type), name);
    }
  }

  static ExternalEdge parse(ReplyFields info) {
    ExternalEdge edge = new ExternalEdge(
        End.parse(info.object("source")), End.parse(info.object("target")), new TreeMap<>());
    info.objects("columns")
        .forEach(mapping -> edge.columns
            .computeIfAbsent(mapping.text("target"), unused -> new TreeSet<>())
            .add(mapping.text("source")));
    return edge;
  }

  /**
   * Replaces an edge that exists, since Databricks does not document that its columns can be
   * patched.
   */
  List<Call> write(boolean exists, CallKind kind, List<Change> changes, List<Change> whileDeleted) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    body.putObject("source").putObject(source.type()).put("name", source.name());
    body.putObject("target").putObject(target.type()).put("name", target.name());
    ArrayNode mappings = body.putArray("columns");
    columns.forEach((fed, feeding) ->
        feeding.forEach(column -> mappings.addObject().put("source", column).put("target", fed)));
    Call create = new Call(kind, "POST", PATH, body, changes);
    return exists
        ? List.of(delete(kind, List.of()).withInterim(whileDeleted), create)
        : List.of(create);
  }

  Call delete(CallKind kind, List<Change> changes) {
    String path = target.addedTo(source.addedTo(PATH, "source"), "target");
    return new Call(kind, "DELETE", path, JsonNodeFactory.instance.nullNode(), changes);
  }
}
