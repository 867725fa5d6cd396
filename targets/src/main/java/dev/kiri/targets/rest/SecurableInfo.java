package dev.kiri.targets.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Storage;
import dev.kiri.targets.http.ReplyFields;
import java.util.HashMap;
import java.util.Map;

/**
 * A catalog, schema, volume or model as Unity Catalog describes it.
 *
 * @param type such as {@code SYSTEM_CATALOG}; empty where the server gives none
 */
public record SecurableInfo(
    ObjectId id,
    String type,
    String owner,
    String comment,
    String location,
    Map<String, String> properties) {
  static SecurableInfo parse(ObjectId parent, ObjectKind kind, JsonNode json) {
    ReplyFields object = new ReplyFields("a " + kind.label(), json);
    return new SecurableInfo(
        parent.child(kind, object.text("name")),
        object.textOrEmpty(kind.label() + "_type"),
        object.textOrEmpty("owner"),
        object.textOrEmpty("comment"),
        object.textOrEmpty("storage_location"),
        object.textsByKey("properties"));
  }

  /** With the comment and the owner as its only values. */
  public LiveState state() {
    Map<Key, String> values = new HashMap<>(Map.of(Key.OWNER, owner, Key.comment(null), comment));
    values.values().removeIf(String::isEmpty);
    return LiveState.of(id, values, Structure.NONE, Storage.of(type, "", location), properties);
  }
}
