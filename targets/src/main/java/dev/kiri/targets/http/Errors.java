package dev.kiri.targets.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.kiri.planner.observed.Redaction;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Response;

/** Turns a server's error into one line that is safe to show. */
public final class Errors {
  private static final int LONGEST_MESSAGE = 400;
  static final int LONGEST_BODY = 64 * 1024;

  private static final Pattern BAD_TOKEN =
      Pattern.compile("(?i)invalid (access )?token|token (is |has )?expired");

  private static final String THROTTLED = "RPC token bucket limit has been exceeded";

  private static final Pattern BLOCKED_ADDRESS = Pattern.compile(
      "(Source IP address: [\\w.:]+ )?is blocked by Databricks IP ACL|Unauthorized network access to workspace");

  private Errors() {}

  /** A failure's JSON, or else its text. The response can still be read. */
  public static JsonNode bodyOf(Response response) throws IOException {
    String text = response.peekBody(LONGEST_BODY).string();
    try {
      return ReplyFields.JSON.readTree(text);
    } catch (JsonProcessingException pageOrPlainText) {
      return TextNode.valueOf(text);
    }
  }

  /** The status that a failure should have had. Databricks throttles under any. */
  static int meaningOf(int status, JsonNode body) {
    if (status / 100 != 2 && body.toString().contains(THROTTLED)) {
      return 429;
    }
    return rejectsToken(status, body) ? 401 : status;
  }

  /** An IP access list answers 403 to everything, which must not pass for a lack of privileges. */
  static JsonNode admittedBodyOf(Response response) throws IOException {
    JsonNode body = bodyOf(response);
    Matcher blocked = BLOCKED_ADDRESS.matcher(body.toString());
    if (response.code() == 403 && blocked.find()) {
      throw new NetworkException(
          "the workspace does not admit this network (HTTP 403: %s); have an admin add the address to its IP access list, or run kiri from a network that is allowed, such as a VPN or a self-hosted runner"
              .formatted(blocked.group()));
    }
    return body;
  }

  static String code(JsonNode body) {
    return body.path("error_code").asText(body.path("error").path("type").asText(""));
  }

  /** Some servers answer a bad token with a 403, which must not pass for one forbidden table. */
  private static boolean rejectsToken(int status, JsonNode body) {
    return status == 401
        || status == 419
        || (status == 403 && BAD_TOKEN.matcher(body.toString()).find());
  }

  static String describe(
      String host, String request, int status, JsonNode body, Collection<String> credentials) {
    String message = line(
        body.path("message")
            .asText(body.path("error").path("message").asText(body.path("error").asText(""))),
        credentials);
    String answer = "HTTP " + status + (message.isEmpty() ? "" : ": " + message);
    if (rejectsToken(status, body)) {
      return (credentials.isEmpty()
              ? "%s needs a token, and the target has none (%s)"
              : "%s refused the credentials (%s); check the token or secret")
          .formatted(host, answer);
    }
    return status / 100 == 3
        ? "%s answered %s with a redirect (%s), which kiri does not follow; check the target's host"
            .formatted(host, request, answer)
        : "%s answered %s with %s".formatted(host, request, answer);
  }

  /**
   * A server's text on one short line, without the credentials or secrets that it may be quoting
   * back.
   */
  public static String line(String text, Collection<String> credentials) {
    String safe = text;
    for (String header : credentials) {
      String secret = header.substring(header.lastIndexOf(' ') + 1);
      safe = secret.isEmpty() ? safe : safe.replace(secret, "***");
    }
    safe = Redaction.text(safe).strip().replaceAll("\\s+", " ");
    return safe.length() > LONGEST_MESSAGE
        ? safe.substring(0, safe.offsetByCodePoints(LONGEST_MESSAGE, -1)) + "..."
        : safe;
  }

  /** Why a request got no answer, where the library's own words could quote a signed address. */
  public static String kindOf(IOException failure) {
    return failure instanceof NetworkException
        ? causeOf(failure)
        : failure.getClass().getSimpleName();
  }

  /** Why a request got no answer. It never quotes a body, which could hold a secret. */
  public static String causeOf(IOException failure) {
    if (failure instanceof JsonProcessingException) {
      return "the answer is not whole JSON";
    }
    if (failure instanceof InterruptedIOException) {
      return "timed out";
    }
    Throwable cause = failure instanceof ConnectException
        ? requireNonNullElse(failure.getCause(), failure)
        : failure;
    return requireNonNullElse(cause.getMessage(), "the connection was closed");
  }
}
