package dev.kiri.planner;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * One API request and the changes it makes.
 *
 * @param path from the host's root, encoded, with any query
 * @param payload a null node where the request has no body
 */
public record Call(
    CallKind kind, String method, String path, JsonNode payload, List<Change> changes) {
  public Call {
    changes = List.copyOf(changes);
  }
}
