package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.targets.rest.UnityRest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One table, or other securable, of a workspace.
 *
 * @param pipeline the one that decides who owns it
 * @param warehouseId null without a warehouse
 * @param refusals what the caller is known to lack the right to write
 */
record DatabricksTable(
    LiveState state,
    Optional<String> pipeline,
    LiveTags tags,
    TableLineage lineage,
    Supplier<DatabricksDialect> dialect,
    @Nullable String warehouseId,
    Map<Key, String> refusals)
    implements CallRenderer {

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    Key key = change.key();
    Optional<Obstacle> obstacle = switch (key.aspect()) {
      case OWNER ->
        pipeline.map(id -> new Obstacle.Unsupported(
            "its owner follows the pipeline %s; change who that runs as".formatted(id)));
      case LINEAGE -> lineage.obstacleTo(change);
      case COMMENTS -> obstacleToComment(key);
      case TAGS -> obstacleToTag(key, change.after());
    };
    return obstacle.or(() -> Optional.ofNullable(refusals.get(key)).map(Obstacle.Blocked::new));
  }

  private Optional<Obstacle> obstacleToComment(Key key) {
    if (!isTable()) {
      return Optional.empty();
    }
    if (!key.fieldPath().isEmpty() && TableType.of(state.storage()) != TableType.DELTA_TABLE) {
      return Optional.of(
          new Obstacle.Unsupported("only a Delta table takes a comment on a nested field"));
    }
    if (warehouseId == null) {
      return Optional.of(
          new Obstacle.Blocked(
              "Databricks takes comments only through SQL; set 'warehouse_id' on the target, or leave comments out of its 'manage'"));
    }
    return canName(key.column() + key.name())
        ? Optional.empty()
        : Optional.of(
            new Obstacle.Unsupported("a name that holds '${' cannot be put in SQL safely"));
  }

  private Optional<Obstacle> obstacleToTag(Key key, @Nullable String value) {
    if (tags.unread().contains(LiveTags.objectOf(key))) {
      return Optional.of(new Obstacle.Unread(LiveTags.DOTTED_COLUMN));
    }
    return value == null
        ? Optional.empty()
        : dialect.get().refusalOf(key.name(), value).map(Obstacle.Blocked::new);
  }

  @Override
  public List<Call> render(List<Step> steps) {
    List<Call> calls = new ArrayList<>();
    LineageCalls lineageCalls = new LineageCalls(
        lineage,
        steps.stream()
            .flatMap(step -> step.changes().stream())
            .map(Change::key)
            .filter(Key::isLineage)
            .collect(Collectors.toSet()));
    for (Step step : steps) {
      Change first = step.changes().get(0);
      switch (step.kind()) {
        case COLUMN_UPSERT -> calls.addAll(sql().columnComments(step.changes()));
        case ASSET_UPSERT ->
          calls.add(
              first.key().equals(Key.OWNER) || !isTable()
                  ? UnityRest.patch(state.id(), first)
                  : sql().tableComment(first));
        case TAG_ASSIGN, TAG_REMOVE -> calls.addAll(tagCalls(step));
        case LINEAGE_UPSERT -> calls.addAll(lineageCalls.upsert(step.changes()));
        case LINEAGE_REMOVE -> calls.addAll(lineageCalls.remove(step.changes()));
      }
    }

    return calls;
  }

  private List<Call> tagCalls(Step step) {
    List<Call> calls = new ArrayList<>();
    for (List<Change> changes : step.changes().stream()
        .collect(Collectors.groupingBy(
            change -> LiveTags.objectOf(change.key()), LinkedHashMap::new, Collectors.toList()))
        .values()) {
      // SET TAGS would replace another project's mark, where the API refuses to create it twice.
      if (warehouseId != null
          && isTable()
          && !changes.get(0).marks()
          && TableType.of(state.storage()) != TableType.FOREIGN
          && canName(changes.get(0).key().column())) {
        calls.add(sql().tags(step.kind(), changes));
      } else {
        changes.forEach(change -> calls.add(TagsApi.write(step.kind(), state.id(), change)));
      }
    }
    return calls;
  }

  /** Any other object is written through REST alone. */
  private boolean isTable() {
    return state.id().kind() == ObjectKind.TABLE;
  }

  private boolean canName(@Nullable String column) {
    return Sql.canName(state.id() + "." + column);
  }

  private SqlCalls sql() {
    return new SqlCalls(requireNonNull(warehouseId), state.id(), TableType.of(state.storage()));
  }
}
