package dev.kiri.targets.iceberg;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.Structure;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.planner.observed.Sighting;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One table, with the path that commits to it. */
final class IcebergTable implements LiveObject {
  static final String COMMENT = "comment";
  static final String OWNER = "owner";

  /** Settings of the format and of engines, which are not worth reporting as foreign. */
  private static final Pattern SETTING = Pattern.compile(
      "(write|read|commit|history|gc|schema|encryption|compatibility|engine|spark)\\..*|format-version|created-at|comment|owner");

  private final TableMetadata metadata;
  private final String path;
  private final KiriProperties properties;
  private final LiveState state;

  private final Claim claim;

  IcebergTable(TableMetadata metadata, String path, Claim claim) {
    this.claim = claim;
    this.metadata = metadata;
    this.path = path;
    Map<String, String> all = metadata.properties();
    Map<String, String> columnTypes = new LinkedHashMap<>();
    Map<Key, String> values = new HashMap<>(Map.of(
        Key.comment(null), all.getOrDefault(COMMENT, ""), Key.OWNER, all.getOrDefault(OWNER, "")));
    for (Structure.Member column : metadata.currentSchema().fields()) {
      columnTypes.put(column.name(), column.type());
      values.put(Key.comment(column.name()), column.comment());
    }
    values.values().removeIf(String::isEmpty);
    properties = new KiriProperties(all, columnTypes.keySet());
    values.putAll(properties.annotations());
    claim.rivalAmong(all).ifPresent(rival -> values.putIfAbsent(Key.MARK, rival));

    state = new LiveState(
        metadata.name(),
        metadata.isView(),
        columnTypes,
        values,
        KiriProperties.foreignAmong(all, SETTING));
  }

  TableMetadata metadata() {
    return metadata;
  }

  @Override
  public LiveState state() {
    return state;
  }

  @Override
  public Sighting sighting() {
    return Sighting.whole(metadata.observed(), state.values());
  }

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    return metadata.isView()
        ? Optional.of(new Obstacle.Unsupported("kiri annotates Iceberg tables, and this is a view"))
        : properties.ambiguityOf(change.key());
  }

  @Override
  public List<Call> render(List<Step> steps) {
    if (steps.isEmpty() && claim.standsAmong(metadata.properties())) {
      // A run was killed between its claim and its mark, and no mark is to follow now.
      return List.of(claim.withdraw(metadata.uuid(), path));
    }
    KiriProperties edited =
        new KiriProperties(metadata.properties(), state.columnTypes().keySet());
    List<Call> calls = new ArrayList<>();
    String tableId = metadata.uuid();
    for (Step step : Commit.withMarkJoined(steps)) {
      Commit commit = new Commit(tableId);
      KiriProperties.Edit edit = edited.apply(step.changes());
      if (step.kind() == CallKind.COLUMN_UPSERT) {
        replaceSchema(step.changes(), commit);
      }
      for (Change change : step.changes()) {
        if (change.key().equals(Key.MARK)) {
          edit.removals().addAll(claim.settledAmong(metadata.properties(), change));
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

  private static void setPlainProperty(Change change, KiriProperties.Edit edit) {
    String name = change.key().equals(Key.OWNER) ? OWNER : COMMENT;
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
    int lastColumnId = metadata.lastColumnId();
    commit
        .require("assert-current-schema-id")
        .put("current-schema-id", metadata.currentSchema().id());
    commit.require("assert-last-assigned-field-id").put("last-assigned-field-id", lastColumnId);
    ObjectNode schema = metadata.currentSchema().json().deepCopy();
    Map<Key, String> docs = changes.stream()
        .collect(Collectors.toMap(Change::key, change -> requireNonNullElse(change.after(), "")));
    for (JsonNode field : schema.path("fields")) {
      String doc = docs.get(Key.comment(field.path("name").asText()));
      if (doc != null && doc.isEmpty()) {
        ((ObjectNode) field).remove("doc");
      } else if (doc != null) {
        ((ObjectNode) field).put("doc", doc);
      }
    }
    // A server does not add a schema that it already has, and then knows no "last added" one.
    List<TableSchema> schemas = metadata.history().schemas();
    Set<Integer> identifiers = Set.copyOf(metadata.currentSchema().identifierIds());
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
