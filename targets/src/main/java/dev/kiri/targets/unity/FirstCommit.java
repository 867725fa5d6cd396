package dev.kiri.targets.unity;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.live.Step;
import dev.kiri.targets.properties.Commit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Column comments replace the whole schema, so they must assert the etag. Every write moves that,
 * and tags may not wait for comments. So both travel in a table's first commit, which is taken
 * apart if it fails.
 */
final class FirstCommit {
  static final String SET_COLUMNS = "set-columns";

  private FirstCommit() {}

  /** The steps with the column comments and all before them as one. */
  static List<Step> join(List<Step> steps) {
    int joined = steps.stream().map(Step::kind).toList().indexOf(CallKind.COLUMN_UPSERT) + 1;
    if (joined == 0) {
      return Commit.withMarkJoined(steps);
    }
    Step first = new Step(
        steps.get(0).kind(),
        steps.stream().limit(joined).flatMap(step -> step.changes().stream()).toList());
    return Stream.concat(Stream.of(first), steps.stream().skip(joined)).toList();
  }

  /**
   * The tags and then the comments of a call that holds both. Once the tags have landed, the
   * comments meet a conflict, and are planned afresh with the new etag.
   */
  static List<Call> split(Call call) {
    Map<Boolean, List<Change>> changes = call.changes().stream()
        .collect(Collectors.partitioningBy(change -> change.key().isComment()));
    List<Change> comments = requireNonNull(changes.get(true));
    List<Change> tags = requireNonNull(changes.get(false));
    return comments.isEmpty() || tags.isEmpty()
        ? List.of()
        : List.of(part(call, call.kind(), tags), part(call, CallKind.COLUMN_UPSERT, comments));
  }

  private static Call part(Call whole, CallKind kind, List<Change> changes) {
    ObjectNode payload = whole.payload().deepCopy();
    payload
        .withArrayProperty("updates")
        .removeIf(update ->
            update.path("action").asText().equals(SET_COLUMNS) != (kind == CallKind.COLUMN_UPSERT));
    return new Call(kind, whole.method(), whole.path(), payload, changes);
  }
}
