package dev.kiri.targets.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.TagEdit;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Pages;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.rest.UnityRest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tag assignments over REST: never stale, but one request for each object read and each tag
 * written.
 */
record TagsApi(Api api) {
  static final String PATH = UnityRest.BASE + "/entity-tag-assignments";

  Map<Key, String> read(ObjectId id, @Nullable String column) {
    return read(id, column, (key, edit) -> {});
  }

  /** Also hands over who last set each tag, where the answer says. */
  Map<Key, String> read(ObjectId id, @Nullable String column, BiConsumer<Key, TagEdit> edits) {
    Map<Key, String> tags = new HashMap<>();
    String path = pathOf(id, column);
    Optional<JsonNode> first = id.kind() == ObjectKind.TABLE
        ? Optional.of(api.get(path).orThrow())
        : new UnityRest(api).getIfServed(path);
    Pages.follow(api, path, first, "tag_assignments", json -> {
      ReplyFields tag = new ReplyFields("a tag", json);
      Key key = Key.tag(column, tag.text("tag_key"));
      tags.put(key, tag.textOrEmpty("tag_value"));
      TagAudit.editOf(
              json.path("updated_by").textValue(), json.path("update_time").asText(""))
          .ifPresent(edit -> edits.accept(key, edit));
    });
    return tags;
  }

  static Call write(CallKind kind, ObjectId id, Change change) {
    Key key = change.key();
    String path = pathOf(id, key.column()) + "/" + Urls.encode(key.name());
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    if (change.removes()) {
      return new Call(kind, "DELETE", path, body.nullNode(), List.of(change));
    }
    if (change.before() != null) {
      body.put("tag_value", change.after());
      return new Call(kind, "PATCH", path + "?update_mask=tag_value", body, List.of(change));
    }
    body.put("entity_name", nameOf(id, key.column()))
        .put("tag_key", key.name())
        .put("entity_type", typeOf(id, key.column()))
        .put("tag_value", change.after());
    return new Call(kind, "POST", PATH, body, List.of(change));
  }

  private static String pathOf(ObjectId id, @Nullable String column) {
    return "%s/%s/%s/tags".formatted(PATH, typeOf(id, column), Urls.encode(nameOf(id, column)));
  }

  static String typeOf(ObjectId id, @Nullable String column) {
    return column == null ? id.kind().label() + "s" : "columns";
  }

  static String nameOf(ObjectId id, @Nullable String column) {
    return column == null ? id.toString() : id + "." + column;
  }
}
