package dev.kiri.targets.properties;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.live.Step;
import java.util.List;
import java.util.stream.Stream;

/** A conditional update of one table, which the Delta and Iceberg APIs spell alike. */
public final class Commit {
  private final ObjectNode payload = JsonNodeFactory.instance.objectNode();
  private final ArrayNode requirements = payload.putArray("requirements");
  private final ArrayNode updates = payload.putArray("updates");

  /** The id keeps the update from landing on a table that has been recreated. */
  public Commit(String tableId) {
    require("assert-table-uuid").put("uuid", tableId);
  }

  /**
   * The steps with the mark put into the first commit, which then fails or lands as one. It stays
   * apart from comments and the owner, which may be refused by themselves.
   */
  public static List<Step> withMarkJoined(List<Step> steps) {
    if (steps.size() < 2
        || !steps.get(0).changes().get(0).marks()
        || steps.get(1).kind() == CallKind.COLUMN_UPSERT
        || steps.get(1).kind() == CallKind.ASSET_UPSERT) {
      return steps;
    }
    Step joined = new Step(
        steps.get(1).kind(),
        steps.stream().limit(2).flatMap(step -> step.changes().stream()).toList());
    return Stream.concat(Stream.of(joined), steps.stream().skip(2)).toList();
  }

  /** Whether a call has this precondition. */
  public static boolean requires(Call call, String type) {
    return call.payload()
        .path("requirements")
        .valueStream()
        .anyMatch(requirement -> requirement.path("type").asText().equals(type));
  }

  /** Adds a precondition, for the caller to fill in. */
  public ObjectNode require(String type) {
    return requirements.addObject().put("type", type);
  }

  /** Adds an action, for the caller to fill in. */
  public ObjectNode update(String action) {
    return updates.addObject().put("action", action);
  }

  public void edit(KiriProperties.Edit edit) {
    if (!edit.updates().isEmpty()) {
      edit.updates().forEach(update("set-properties").putObject("updates")::put);
    }
    if (!edit.removals().isEmpty()) {
      edit.removals().forEach(update("remove-properties").putArray("removals")::add);
    }
  }

  public Call toCall(String path, Step step) {
    return new Call(step.kind(), "POST", path, payload, step.changes());
  }
}
