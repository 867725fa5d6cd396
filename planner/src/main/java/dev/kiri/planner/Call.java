package dev.kiri.planner;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * One API request and the changes it makes.
 *
 * @param path from the host's root, encoded, with any query
 * @param payload a null node where the request has no body
 * @param interim what it changes only until a later call of the plan has landed
 */
public record Call(
    CallKind kind,
    String method,
    String path,
    JsonNode payload,
    List<Change> changes,
    List<Change> interim) {
  public Call {
    changes = List.copyOf(changes);
    interim = List.copyOf(interim);
  }

  public Call(CallKind kind, String method, String path, JsonNode payload, List<Change> changes) {
    this(kind, method, path, payload, changes, List.of());
  }

  /** Whether it changes comments and nothing else. */
  public boolean onlyComments() {
    return !changes.isEmpty()
        && changes.stream().allMatch(change -> change.key().isComment());
  }

  public Call withChanges(List<Change> others) {
    return new Call(kind, method, path, payload, others, interim);
  }

  public Call withInterim(List<Change> passing) {
    return new Call(kind, method, path, payload, changes, passing);
  }
}
