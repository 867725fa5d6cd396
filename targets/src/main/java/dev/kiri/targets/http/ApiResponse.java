package dev.kiri.targets.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.executor.live.TargetException;
import java.util.Optional;

/**
 * A server's last word on a request.
 *
 * @param body a missing node unless the request succeeded with JSON
 * @param errorCode the server's own name for the failure, or empty
 * @param description the request and the failure, on one line and free of secrets
 * @param afterLostAttempt true if an earlier attempt may have been carried out
 */
public record ApiResponse(
    int status, JsonNode body, String errorCode, String description, boolean afterLostAttempt) {
  public boolean succeeded() {
    return status / 100 == 2;
  }

  /**
   * Whether the catalog itself says that the object does not exist. A bare 404 may come from a
   * proxy or a wrong address.
   */
  public boolean saysAbsent() {
    boolean namesObject = !errorCode.equals("ENDPOINT_NOT_FOUND")
        && errorCode.matches("\\w+_NOT_FOUND|\\w+_DOES_NOT_EXIST|NoSuch\\w+");
    return status == 404
        ? namesObject || errorCode.equals("NOT_FOUND")
        : status == 400 && namesObject;
  }

  /** The body, or the failure as a {@link TargetException}. */
  public JsonNode orThrow() {
    if (succeeded()) {
      return body;
    }
    throw new TargetException(reason(), description);
  }

  /** The body, or empty if the object does not exist. */
  public Optional<JsonNode> ifPresent() {
    return saysAbsent() ? Optional.empty() : Optional.of(orThrow());
  }

  private TargetException.Reason reason() {
    if (status == 401) {
      return TargetException.Reason.NO_ACCESS;
    }
    if (status == 409 || afterLostAttempt) {
      return TargetException.Reason.CONFLICT;
    }
    return status == 403 ? TargetException.Reason.FORBIDDEN : TargetException.Reason.FAILED;
  }
}
