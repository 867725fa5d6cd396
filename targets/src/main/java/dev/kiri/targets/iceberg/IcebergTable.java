package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import dev.kiri.targets.properties.SchemaJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * One table, with the path that commits to it.
 *
 * @param properties all of them, claims included
 * @param schemas oldest first
 */
record IcebergTable(
    LiveState state,
    String path,
    Claim claim,
    String tableId,
    Map<String, String> properties,
    int lastColumnId,
    TableSchema current,
    List<TableSchema> schemas)
    implements CallRenderer {
  /** A rival's claim is its mark in the making, and keeps a project off as the mark would. */
  static IcebergTable of(TableMetadata metadata, String path, Claim claim) {
    LiveState state = metadata.state();
    claim
        .rivalAmong(metadata.properties())
        .ifPresent(rival -> state.values().putIfAbsent(Key.MARK, rival));
    return new IcebergTable(
        state,
        path,
        claim,
        metadata.uuid(),
        metadata.properties(),
        metadata.lastColumnId(),
        metadata.currentSchema(),
        metadata.schemas());
  }

  /** For a table that was never read. Its id is one that no server would take a write for. */
  static IcebergTable offline(LiveState state, Claim claim) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("type", "struct");
    ArrayNode fields = json.putArray("fields");
    state
        .columnTypes()
        .forEach((name, type) -> fields.addObject().put("name", name).put("type", type));
    TableSchema schema = new TableSchema(0, state.structure().columns(), List.of(), json);
    return new IcebergTable(
        state,
        IcebergRest.Routes.STANDARD.table(state.id()),
        claim,
        "offline",
        Map.of(),
        0,
        schema,
        List.of(schema));
  }

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return state.view()
        ? Optional.of(new Obstacle.Unsupported("kiri annotates Iceberg tables, and this is a view"))
        : KiriProperties.ambiguityOf(change.key(), state);
  }

  @Override
  public List<Call> render(List<Step> steps) {
    if (steps.isEmpty() && claim.standsAmong(properties)) {
      // A run was killed between its claim and its mark, and no mark is to follow now.
      return List.of(claim.withdraw(tableId, path));
    }
    KiriProperties edited = new KiriProperties(state);
    List<Call> calls = new ArrayList<>();

    for (Step step : Commit.withMarkJoined(steps)) {
      Commit commit = new Commit(tableId);
      KiriProperties.Edit edit = edited.apply(step.changes());
      if (step.kind() == CallKind.COLUMN_UPSERT) {
        replaceSchema(step.changes(), commit);
      }
      for (Change change : step.changes()) {
        if (change.key().equals(Key.MARK)) {
          edit.removals().addAll(claim.settledAmong(properties, change));
          if (change.before() == null) {
            calls.add(claim.stake(tableId, path));
          }
        } else if (step.kind() == CallKind.ASSET_UPSERT) {
          setPlainProperty(change, edit);
        }
      }
      commit.edit(edit);
      calls.add(commit.toCall(path, step));
    }
    return calls;
  }

  static void setPlainProperty(Change change, KiriProperties.Edit edit) {
    String name = change.key().field();
    String value = requireNonNullElse(change.after(), "");
    if (value.isEmpty()) {
      edit.removals().add(name);
    } else {
      edit.updates().put(name, value);
    }
  }

  /**
   * A doc is part of the schema, so the whole schema goes back, on condition that nobody has
   * changed it.
   */
  private void replaceSchema(List<Change> changes, Commit commit) {

    commit.require("assert-current-schema-id").put("current-schema-id", current.id());
    commit.require("assert-last-assigned-field-id").put("last-assigned-field-id", lastColumnId);
    ObjectNode schema = current.json().deepCopy();
    for (Change change : changes) {
      String doc = requireNonNullElse(change.after(), "");
      SchemaJson.fieldOf(schema, change.key()).ifPresent(field -> {
        if (doc.isEmpty()) {
          field.remove("doc");
        } else {
          field.put("doc", doc);
        }
      });
    }
    // A server does not add a schema that it already has, and then knows no "last added" one.

    Set<Integer> identifiers = Set.copyOf(current.identifierIds());
    OptionalInt known = schemas.stream()
        .filter(earlier -> earlier.json().path("fields").equals(schema.path("fields"))
            && Set.copyOf(earlier.identifierIds()).equals(identifiers))
        .mapToInt(TableSchema::id)
        .findFirst();
    if (known.isEmpty()) {
      schema.put("schema-id", schemas.get(schemas.size() - 1).id() + 1);
      commit.update("add-schema").put("last-column-id", lastColumnId).set("schema", schema);
    }
    commit.update("set-current-schema").put("schema-id", known.orElse(-1));
  }
}
