package dev.kiri.targets.unity;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.planner.observed.Sighting;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.properties.Commit;
import dev.kiri.targets.properties.KiriProperties;
import dev.kiri.targets.rest.Observations;
import dev.kiri.targets.rest.TableInfo;
import dev.kiri.targets.rest.UnityRest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One table of the open-source server. */
final class UnityTable implements LiveObject {
  static final String ASSERT_ETAG = "assert-etag";

  // The server answers anything longer with a 500.
  private static final int LONGEST_COMMENT = 65_535;
  private static final int LONGEST_PROPERTY_NAME = 255;

  /** Set by engines and not by people, so not worth reporting as foreign. */
  private static final Pattern ENGINE_PROPERTY =
      Pattern.compile("(delta|spark|io\\.unitycatalog)\\..*");

  private final TableInfo info;
  private final @Nullable DeltaSchema schema;
  private final KiriProperties properties;
  private final LiveState state;
  private final Optional<String> retyping;

  /** The schema, with its etag, is needed only to write. */
  UnityTable(TableInfo info, @Nullable DeltaSchema schema) {
    this.info = info.whole();
    this.schema = schema;
    Map<String, String> columnTypes = info.columnTypes();
    Map<String, String> all = info.properties();
    properties = new KiriProperties(all, columnTypes.keySet());
    Map<Key, String> values = info.commentsAndOwner();
    values.putAll(properties.annotations());
    if (schema != null) {
      schema.comments().forEach(values::putIfAbsent);
    }
    state = new LiveState(
        info.name(),
        info.isView(),
        columnTypes,
        values,
        KiriProperties.foreignAmong(all, ENGINE_PROPERTY));
    retyping = schema == null ? Optional.empty() : schema.retyping(columnTypes);
  }

  static String deltaPath(ObjectId name) {
    return "%s/delta/v1/catalogs/%s/schemas/%s/tables/%s"
        .formatted(
            UnityRest.BASE,
            Urls.encode(name.catalog()),
            Urls.encode(name.schema()),
            Urls.encode(name.name()));
  }

  TableInfo info() {
    return info;
  }

  boolean hasSchema() {
    return schema != null;
  }

  @Override
  public LiveState state() {
    return state;
  }

  @Override
  public Sighting sighting() {
    return Sighting.whole(Observations.table(info), state.values());
  }

  @Override
  public Optional<Obstacle> obstacleTo(Change change) {
    Key key = change.key();
    if (key.aspect() == Aspect.OWNER) {
      return Optional.empty();
    }
    if (!info.isDelta()) {
      return Optional.of(
          new Obstacle.Unsupported("this server can annotate Delta tables only, and this is %s"
              .formatted(info.isView() ? "a view" : "a " + info.format() + " table")));
    }
    if (key.aspect() == Aspect.COMMENTS) {
      if (key.column() != null && retyping.isPresent()) {
        return retyping.map(Obstacle.Unsupported::new);
      }
      return requireNonNullElse(change.after(), "").length() > LONGEST_COMMENT
          ? Optional.of(new Obstacle.Blocked(
              "the comment is longer than the server's %s characters; shorten it"
                  .formatted(LONGEST_COMMENT)))
          : Optional.empty();
    }
    return KiriProperties.nameOf(key).length() > LONGEST_PROPERTY_NAME
        ? Optional.of(new Obstacle.Blocked(
            "the property that holds it would have a name longer than the server's %s characters; shorten the key"
                .formatted(LONGEST_PROPERTY_NAME)))
        : properties.ambiguityOf(key);
  }

  @Override
  public List<Call> render(List<Step> steps) {
    if (steps.isEmpty()) {
      return List.of();
    }
    KiriProperties edited =
        new KiriProperties(info.properties(), state.columnTypes().keySet());
    List<Call> calls = new ArrayList<>();
    for (Step step : FirstCommit.join(steps)) {
      Change first = step.changes().get(0);
      calls.add(
          first.key().aspect() == Aspect.OWNER
              ? UnityRest.setOwner(state.name(), first)
              : deltaUpdate(step, edited, calls.isEmpty()));
    }
    return calls;
  }

  /** Every write moves the etag, so only a table's first call can assert it. */
  private Call deltaUpdate(Step step, KiriProperties edited, boolean first) {
    Commit commit = new Commit(info.id());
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
    return commit.toCall(deltaPath(state.name()), step);
  }
}
