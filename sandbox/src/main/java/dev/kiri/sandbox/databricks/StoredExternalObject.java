package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** An external metadata object. */
final class StoredExternalObject extends StoredSecurable {
  /** Everything but its name and owner. */
  final ObjectNode fields;

  StoredExternalObject(String name, String owner, ObjectNode fields) {
    super("External Metadata", legalName(name), null, owner);
    this.fields = fields;
  }

  boolean declares(String column) {
    return fields.path("columns").valueStream().anyMatch(each -> each.asText().equals(column));
  }

  ObjectNode toJson() {
    return fields.deepCopy().put("name", name).put("owner", owner);
  }
}
