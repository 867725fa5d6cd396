package dev.kiri.sandbox.sequences;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.behaviour.TargetUnderTest;
import dev.kiri.sandbox.databricks.Reply;
import dev.kiri.sandbox.databricks.StandInBackDoor;
import dev.kiri.sandbox.databricks.StandInCatalog;
import dev.kiri.sandbox.databricks.StandInWorkspace;
import java.util.Map;

/** The Databricks stand-in, with or without a warehouse. */
final class StandInRig extends Rig {
  private final StandInWorkspace workspace;
  private final StandInBackDoor state;

  StandInRig(TargetUnderTest target, StandInCatalog catalog) {
    super(target, catalog);
    workspace = catalog.workspace;
    state = new StandInBackDoor(workspace);
  }

  @Override
  void setGate(Gate gate) {
    workspace.intercept(call -> gate.admit(call.isWrite()).stream()
        .mapToObj(status ->
            Reply.error(status, status == 401 ? "UNAUTHENTICATED" : "ABORTED", "Not now."))
        .findFirst());
  }

  @Override
  void setLagging(boolean lagging) {
    if (lagging) {
      workspace.views().lag();
    } else {
      workspace.views().catchUp();
    }
  }

  @Override
  void read(String table, Map<Slot, String> values) {
    SeedTableName name = nameOf(table);
    addObject(values, table, "", state.comment(name));
    values.put(Slot.of(table, Slot.OWNER), state.owner(name));
    state.tags(name, null).forEach((key, value) -> values.put(Slot.of(table, "tag:" + key), value));
    for (SeedColumn column : state.columns(name)) {
      addObject(values, table, column.name(), requireNonNullElse(column.comment(), ""));
      state
          .tags(name, column.name())
          .forEach((key, value) -> values.put(new Slot(table, column.name(), "tag:" + key), value));
    }
    for (JsonNode last : state.edgesInto("table", name.toString())) {
      String hub = last.at("/source/external_metadata/name").asText();
      state
          .edgesInto("external_metadata", hub)
          .forEach(first -> addEdge(values, table, first, last));
    }
  }

  /** Lineage is there only where both hops are, as in the graph that Databricks draws. */
  private void addEdge(Map<Slot, String> values, String table, JsonNode first, JsonNode last) {
    JsonNode source = first.path("source");
    String upstream = source.has("table")
        ? source.at("/table/name").asText()
        : state
            .externalObject(source.at("/external_metadata/name").asText())
            .at("/properties/kiri_source")
            .asText();
    values.put(Slot.of(table, "lineage:" + upstream), upstream);
    for (JsonNode in : first.path("columns")) {
      for (JsonNode out : last.path("columns")) {
        if (in.path("target").equals(out.path("source"))) {
          values.put(
              new Slot(table, out.path("target").asText(), "lineage:" + upstream),
              in.path("source").asText());
        }
      }
    }
  }
}
