package dev.kiri.targets.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.rest.ReplyFields;
import dev.kiri.targets.rest.UnityRest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tag assignments over REST: never stale, but one request for each object read and each tag
 * written.
 */
record TagsApi(Api api) {
  static final String PATH = UnityRest.BASE + "/entity-tag-assignments";

  /** One tag of some object. A key on its own has an empty value. */
  record Assignment(String key, String value) {
    static Assignment parse(JsonNode json) {
      ReplyFields tag = new ReplyFields("a tag", json);
      return new Assignment(tag.text("tag_key"), tag.textOrEmpty("tag_value"));
    }

    void addTo(Map<Key, String> tags, @Nullable String column) {
      tags.put(Key.tag(column, key), value);
    }
  }

  Map<Key, String> read(ObjectId table, @Nullable String column) {
    Map<Key, String> tags = new HashMap<>();
    Pages.forEachOfExisting(
        api,
        pathOf(table, column),
        "tag_assignments",
        json -> Assignment.parse(json).addTo(tags, column));
    return tags;
  }

  static Call write(CallKind kind, ObjectId table, Change change) {
    Key key = change.key();
    String path = pathOf(table, key.column()) + "/" + Urls.encode(key.name());
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    if (change.removes()) {
      return new Call(kind, "DELETE", path, body.nullNode(), List.of(change));
    }
    if (change.before() != null) {
      return new Call(
          kind,
          "PATCH",
          path + "?update_mask=tag_value",
          body.put("tag_value", change.after()),
          List.of(change));
    }
    body.put("entity_name", nameOf(table, key.column()))
        .put("tag_key", key.name())
        .put("entity_type", typeOf(key.column()))
        .put("tag_value", change.after());
    return new Call(kind, "POST", PATH, body, List.of(change));
  }

  private static String pathOf(ObjectId table, @Nullable String column) {
    return "%s/%s/%s/tags".formatted(PATH, typeOf(column), Urls.encode(nameOf(table, column)));
  }

  private static String typeOf(@Nullable String column) {
    return column == null ? "tables" : "columns";
  }

  private static String nameOf(ObjectId table, @Nullable String column) {
    return column == null ? table.toString() : table + "." + column;
  }
}
