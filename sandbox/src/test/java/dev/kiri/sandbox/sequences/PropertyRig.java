package dev.kiri.sandbox.sequences;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.UnityClient;
import dev.kiri.sandbox.behaviour.TargetUnderTest;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.PropertyCatalog;
import dev.kiri.sandbox.iceberg.IcebergBackDoor;
import dev.kiri.sandbox.unity.SharedUnity;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.util.Map;
import org.apache.iceberg.Table;

/** Open-source Unity Catalog or Iceberg, where tags and lineage are table properties. */
final class PropertyRig extends Rig {
  /** An error in the forms of both servers. */
  private static final String ERROR = """
      {"error_code": "ABORTED", "message": "Not now.",
       "error": {"code": %d, "type": "CommitFailedException", "message": "Not now."}}
      """;

  private final CatalogProxy proxy;

  PropertyRig(TargetUnderTest target, PropertyCatalog catalog) {
    super(target, catalog);
    proxy = target == TargetUnderTest.UNITY ? UnityCatalog.PROXY : IcebergBackDoor.proxy();
  }

  @Override
  void setGate(Gate gate) {
    proxy.intercept(call -> gate.admit(call.isWrite()).stream()
        .mapToObj(status -> CatalogProxy.json(status, ERROR.formatted(status)))
        .findFirst());
  }

  @Override
  void read(String table, Map<Slot, String> values) {
    if (target == TargetUnderTest.UNITY) {
      readUnity(table, values);
    } else {
      readIceberg(table, values);
    }
  }

  /** The Unity server is shared, and would slow down under hundreds of catalogs. */
  @Override
  void close() {
    super.close();
    if (target == TargetUnderTest.UNITY) {
      SharedUnity.CLIENT.send(
          "DELETE", UnityClient.API + "/catalogs/" + catalog.name() + "?force=true", null);
    }
  }

  private void readUnity(String table, Map<Slot, String> values) {
    JsonNode live = SharedUnity.CLIENT.table(nameOf(table));
    addObject(values, table, "", live.path("comment").asText(""));
    values.put(Slot.of(table, Slot.OWNER), live.path("owner").asText(""));
    for (JsonNode column : live.path("columns")) {
      addObject(
          values, table, column.path("name").asText(), column.path("comment").asText(""));
    }
    live.path("properties")
        .forEachEntry((name, value) -> addProperty(values, table, name, value.asText()));
  }

  private void readIceberg(String table, Map<Slot, String> values) {
    Table live = IcebergBackDoor.load(nameOf(table));
    addObject(values, table, "", live.properties().getOrDefault("comment", ""));
    values.put(Slot.of(table, Slot.OWNER), live.properties().getOrDefault("owner", ""));
    live.schema()
        .columns()
        .forEach(
            field -> addObject(values, table, field.name(), requireNonNullElse(field.doc(), "")));
    live.properties().forEach((name, value) -> addProperty(values, table, name, value));
  }

  private static void addProperty(
      Map<Slot, String> values, String table, String name, String value) {
    String[] parts = name.split("\\.");
    if (name.startsWith("kiri.tag.")) {
      values.put(Slot.of(table, "tag:" + parts[2]), value);
    } else if (name.startsWith("kiri.column.")) {
      values.put(new Slot(table, parts[2], "tag:" + parts[3]), value);
    } else if (name.equals("kiri.lineage.upstream")) {
      for (String upstream : value.split(",")) {
        values.put(Slot.of(table, "lineage:" + upstream), upstream);
      }
    } else if (name.startsWith("kiri.lineage.column.")) {
      for (String source : value.split(",")) {
        int dot = source.lastIndexOf('.');
        values.put(
            new Slot(table, parts[3], "lineage:" + source.substring(0, dot)),
            source.substring(dot + 1));
      }
    } else if (name.equals(CatalogEdits.FOREIGN_KEY)) {
      values.put(Slot.of(table, "property:" + name), value);
    }
  }
}
