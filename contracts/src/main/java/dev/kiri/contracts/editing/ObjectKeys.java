package dev.kiri.contracts.editing;

import dev.kiri.contracts.yaml.EditableNode;
import java.util.List;

/** Adds keys to an object of a contract in the usual order, and leaves none empty. */
final class ObjectKeys {
  private static final List<String> KEYS = List.of(
      "physicalType",
      "classification",
      "description",
      "tags",
      "customProperties",
      "relationships",
      "properties",
      "items",
      "map");

  private ObjectKeys() {}

  static EditableNode put(EditableNode object, String key, Object value) {
    return object.put(key, value, KEYS.subList(KEYS.indexOf(key) + 1, KEYS.size()));
  }

  /** The list or map under a key, which is made a list if it is missing. */
  static EditableNode require(EditableNode object, String key) {
    return object.get(key).orElseGet(() -> put(object, key, List.of()));
  }

  /** Also removes whatever that leaves empty, up to the object. */
  static void remove(EditableNode object, EditableNode inner) {
    EditableNode holder = inner.parent();
    inner.remove();
    if (!holder.equals(object) && holder.children().isEmpty()) {
      remove(object, holder);
    }
  }
}
