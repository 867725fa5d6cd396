package dev.kiri.targets.unity;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One table of the open-source server.
 *
 * @param schema needed, with its etag, only to write
 * @param retyping why the schema cannot be sent back, if so
 */
record UnityTable(
    LiveState state, String tableId, @Nullable DeltaSchema schema, Optional<String> retyping)
    implements CallRenderer {
  static final String ASSERT_ETAG = "assert-etag";

  // The server answers anything longer with a 500.
  private static final int LONGEST_COMMENT = 65_535;
  private static final int LONGEST_PROPERTY_NAME = 255;

  static UnityTable of(TableInfo info, @Nullable DeltaSchema schema) {
    LiveState state = KiriProperties.read(info.whole().state());
    if (schema != null) {
      schema.comments().forEach(state.values()::putIfAbsent);
    }
    return new UnityTable(
        state,
        info.id(),
        schema,
        Optional.ofNullable(schema).flatMap(whole -> whole.retyping(state.columnTypes())));
  }

  static String deltaPath(ObjectId name) {
    return "%s/delta/v1/catalogs/%s/schemas/%s/tables/%s"
        .formatted(
            UnityRest.BASE,
            Urls.encode(name.catalog()),
            Urls.encode(name.schema()),
            Urls.encode(name.name()));
  }

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    Key key = change.key();
    if (key.aspect() == Aspect.OWNER) {
      return Optional.empty();
    }
    if (!state.storage().isDelta()) {
      return Optional.of(
          new Obstacle.Unsupported("this server can annotate Delta tables only, and this is %s"
              .formatted(state.view() ? "a view" : "a " + state.storage().format() + " table")));
    }
    if (key.isComment() && key.column() != null && retyping.isPresent()) {
      return retyping.map(Obstacle.Unsupported::new);
    }
    return tooLong(change).or(() -> KiriProperties.ambiguityOf(key, state));
  }

  static Optional<Obstacle> tooLong(Change change) {
    if (change.key().isComment()
        && requireNonNullElse(change.after(), "").length() > LONGEST_COMMENT) {
      return Optional.of(
          new Obstacle.Blocked("the comment is longer than the server's %s characters; shorten it"
              .formatted(LONGEST_COMMENT)));
    }
    return !change.key().isComment()
            && KiriProperties.nameOf(change.key()).length() > LONGEST_PROPERTY_NAME
        ? Optional.of(new Obstacle.Blocked(
            "the property that holds it would have a name longer than the server's %s characters; shorten the key"
                .formatted(LONGEST_PROPERTY_NAME)))
        : Optional.empty();
  }

  @Override
  public List<Call> render(List<Step> steps) {
    if (steps.isEmpty()) {
      return List.of();
    }
    KiriProperties edited = new KiriProperties(state);
    List<Call> calls = new ArrayList<>();
    for (Step step : FirstCommit.join(steps)) {
      Change first = step.changes().get(0);
      calls.add(
          first.key().aspect() == Aspect.OWNER
              ? UnityRest.patch(state.id(), first)
              : deltaUpdate(step, edited, calls.isEmpty()));
    }
    return calls;
  }

  /** Every write moves the etag, so only a table's first call can assert it. */
  private Call deltaUpdate(Step step, KiriProperties edited, boolean first) {
    Commit commit = new Commit(tableId);
    DeltaSchema whole = requireNonNull(schema);
    if (first) {
      commit.require(ASSERT_ETAG).put("etag", whole.etag());
    }
    Map<Key, String> comments = new HashMap<>(state.values());
    step.changes()
        .forEach(change -> comments.put(change.key(), requireNonNullElse(change.after(), "")));
    commit.edit(edited.apply(step.changes()));
    if (step.kind() == CallKind.ASSET_UPSERT) {
      commit.update("set-table-comment").put("comment", comments.get(Key.comment(null)));
    } else if (step.changes().stream().anyMatch(change -> change.key().isComment())) {
      commit.update(FirstCommit.SET_COLUMNS).set("columns", whole.withComments(comments));
    }
    return commit.toCall(deltaPath(state.id()), step);
  }
}
