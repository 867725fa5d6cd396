package dev.kiri.targets.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.work.Cancellation;
import dev.kiri.targets.http.Api;
import dev.kiri.targets.http.Backoff;
import dev.kiri.targets.http.ExitDelay;
import dev.kiri.targets.http.ReplyFields;
import dev.kiri.targets.http.Urls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs statements to their end, and cancels those still running when kiri stops. */
final class Warehouse implements AutoCloseable {
  static final String PATH = "/api/2.0/sql/statements";

  /**
   * The least that the API allows. A statement cannot be cancelled until this wait has given kiri
   * its id.
   */
  private static final Duration FIRST_WAIT = Duration.ofSeconds(5);

  private static final Duration LONGEST_RUN = Duration.ofMinutes(20);
  private static final long LONGEST_POLL_MILLIS = 5_000;

  private final Api api;
  private final String id;
  private final Set<String> running = ConcurrentHashMap.newKeySet();
  private final AtomicInteger submitting = new AtomicInteger();
  private final Thread onExit;
  private volatile boolean stopping;

  Warehouse(Api api, String id) {
    this.api = api;
    this.id = id;
    this.onExit = ExitDelay.addHook(this::cancelAll);
  }

  static ObjectNode request(String warehouseId, String statement) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("warehouse_id", warehouseId)
        .put("statement", statement)
        .put("wait_timeout", FIRST_WAIT.toSeconds() + "s")
        .put("on_wait_timeout", "CONTINUE");
  }

  String id() {
    return id;
  }

  /**
   * The answer of a statement that succeeded. A failure arrives as HTTP 200, and is retried here if
   * it may pass.
   */
  JsonNode run(JsonNode request) {
    return Backoff.retry(() -> attempt(request));
  }

  private Backoff.Outcome<JsonNode, TargetException> attempt(JsonNode request) {
    JsonNode answer = await(submit(request));
    String state = stateOf(answer);
    if (state.equals("SUCCEEDED") || state.equals("CLOSED")) {
      return Backoff.Outcome.of(answer);
    }
    StatementError error =
        StatementError.of(statusOf(answer), request.path("statement").asText());
    if (error.isThrottling()) {
      api.slowDown();
    }
    String reason = api.quote(error.message().isEmpty() ? "no reason was given" : error.message());
    return Backoff.Outcome.failed(
        error.isThrottling()
            ? Backoff.Setback.THROTTLED
            : error.isRace() ? Backoff.Setback.FAULT : null,
        new TargetException(
            error.isDenial() ? TargetException.Reason.FORBIDDEN : TargetException.Reason.FAILED,
            "a statement on warehouse %s ended %s: %s".formatted(id, state, reason)));
  }

  private JsonNode submit(JsonNode request) {
    submitting.incrementAndGet();
    try {
      requireNotStopping();
      JsonNode answer = api.send("POST", PATH, request).orThrow();
      if (isRunning(answer)) {
        running.add(idOf(answer));
      }
      return answer;
    } finally {
      submitting.decrementAndGet();
    }
  }

  private JsonNode await(JsonNode submitted) {
    if (!isRunning(submitted)) {
      return submitted;
    }
    String statement = idOf(submitted);
    Instant deadline = Instant.now().plus(LONGEST_RUN);
    for (long pause = 100;
        Instant.now().isBefore(deadline);
        pause = Math.min(pause * 2, LONGEST_POLL_MILLIS)) {
      Cancellation.sleep(Duration.ofMillis(pause));
      requireNotStopping();
      JsonNode answer = api.get(PATH + "/" + Urls.encode(statement)).orThrow();
      if (!isRunning(answer)) {
        running.remove(statement);
        return answer;
      }
    }
    throw TargetException.noAccess(
        "warehouse %s did not finish a statement in %s minutes; check that it can start"
            .formatted(id, LONGEST_RUN.toMinutes()));
  }

  private void requireNotStopping() {
    if (stopping) {
      throw TargetException.noAccess("interrupted");
    }
  }

  private void cancelAll() {
    stopping = true;
    Instant deadline = Instant.now().plus(FIRST_WAIT).plusSeconds(2);
    try {
      boolean more = true;
      while (more) {
        more = submitting.get() > 0 && Instant.now().isBefore(deadline);
        for (String statement : List.copyOf(running)) {
          running.remove(statement);
          api.send(
              "POST",
              PATH + "/" + Urls.encode(statement) + "/cancel",
              JsonNodeFactory.instance.objectNode());
        }
        if (more) {
          Cancellation.sleep(Duration.ofMillis(50));
        }
      }
    } catch (TargetException outOfReach) {
      // Cancelling is best effort, and every statement is safe to let finish.
      running.clear();
    }
  }

  private static boolean isRunning(JsonNode answer) {
    return Set.of("PENDING", "RUNNING").contains(stateOf(answer));
  }

  private static String idOf(JsonNode answer) {
    return new ReplyFields("a statement", answer).text("statement_id");
  }

  private static String stateOf(JsonNode answer) {
    return statusOf(answer).text("state");
  }

  private static ReplyFields statusOf(JsonNode answer) {
    return new ReplyFields("a statement", answer).object("status");
  }

  @Override
  public void close() {
    cancelAll();
    ExitDelay.removeHook(onExit);
  }
}
