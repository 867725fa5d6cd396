package dev.kiri.sandbox.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;

/** An answer, sent after {@code delay}. */
public record Reply(int status, JsonNode body, Duration delay) {
  static Reply ok(JsonNode body) {
    return new Reply(200, body, Duration.ZERO);
  }

  static Reply empty() {
    return ok(object());
  }

  public static Reply error(int status, String code, String message) {
    return new Reply(
        status, object().put("error_code", code).put("message", message), Duration.ZERO);
  }

  /** A 429, which comes without a Retry-After header. */
  public static Reply throttled() {
    return error(429, "REQUEST_LIMIT_EXCEEDED", "Your request was rejected due to API rate limit.");
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
