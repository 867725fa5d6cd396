package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Run;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong between kiri and a warehouse. */
class DatabricksFaultsTest extends StandInScenario {
  @Test
  void aSqlFailureInsideA200StopsThatTableOnly() {
    workspace
        .warehouse()
        .fail(sql -> sql.contains("`customer`"), 1, "[DELTA_TABLE_NOT_FOUND] No log at that path.");

    Run push = project.pushHandingOver().exits(1);

    assertThat(push.err()).contains(customer.toString(), "DELTA_TABLE_NOT_FOUND");
    assertThat(push.recordsFor(customer))
        .extracting(call -> call.path("status").asText())
        // The mark goes through the tags API, ahead of any statement.
        .startsWith("applied", "failed")
        .endsWith("skipped")
        .containsOnlyOnce("applied");
    assertThat(project.verify().exits(1).findings())
        .isNotEmpty()
        .allMatch(finding -> finding.path("target_urn").asText().equals(customer.toString()));
  }

  @Test
  void aFailedQueryIsUnreadAndNotEmpty() {
    project.pushHandingOver().exits(0);
    workspace
        .warehouse()
        .fail(sql -> sql.contains("column_tags"), 100, "[INSUFFICIENT_PERMISSIONS] No.");

    Run verify = project.verify().exits(3);

    assertThat(verify.out() + verify.err()).contains("INSUFFICIENT_PERMISSIONS");
    assertSendsNoWrite(() -> project.push().exits(3));
  }

  @Test
  void waitsForAWarehouseThatIsStarting() {
    workspace.warehouse().startAfter(3);

    project.pushHandingOver().exits(0);

    assertInStep();
  }

  @Test
  void aWarehouseThatIsNotThereIsNamed() {
    project.addTargetKey("warehouse_id: nope");

    Run verify = project.verify().exits(3);

    assertThat(verify.out() + verify.err()).contains("nope");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[DELTA_METADATA_CHANGED] MetadataChangedException: The metadata of the Delta table has been changed by a concurrent update.",
        "[RequestId=7 ErrorClass=REQUEST_LIMIT_EXCEEDED] Your request was rejected due to API rate limit.",
        "[RESOURCE_EXHAUSTED] Too many requests.",
        "[INTERNAL_ERROR] RPC token bucket limit has been exceeded"
      })
  void sendsAStatementAgainAfterAPassingFailure(String message) {
    workspace.warehouse().fail(sql -> sql.contains("Where receipts go."), 1, message);

    project.pushHandingOver().exits(0);

    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"rate_limits", "[RESOURCE_EXHAUSTED] throttled", "DELTA_METADATA_CHANGED"})
  void wordsInAStatementDoNotGetItSentAgain(String words) {
    project.replace(CUSTOMER, "Where receipts go.", JsonText.quote(words));
    workspace
        .warehouse()
        .fail(
            sql -> sql.contains(words), 1, "[INVALID_STATE] Cannot alter acme.silver.rate_limits.");

    assertThat(project.pushHandingOver().exits(1).err()).contains("INVALID_STATE");
  }

  @Test
  void sendsAQueryAgainWhenItIsThrottled() {
    project.pushHandingOver().exits(0);
    workspace
        .warehouse()
        .fail(
            sql -> sql.startsWith("SELECT"),
            1,
            "[RequestId=7 ErrorClass=REQUEST_LIMIT_EXCEEDED] Slow down.");

    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void getsThroughA429OnEachSortOfCall(boolean warehouse) {
    useWarehouse(warehouse);
    Set<String> throttled = ConcurrentHashMap.newKeySet();
    workspace.intercept(
        call -> call.path().startsWith("/api/") && throttled.add(call.method() + call.isWrite())
            ? Optional.of(Reply.throttled())
            : Optional.empty());

    project.pushHandingOver().exits(0);

    assertThat(throttled).hasSizeGreaterThanOrEqualTo(3);
    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPushThatStopsAfterAnyCallIsFinishedByTheNext(boolean warehouse) {
    useWarehouse(warehouse);
    project.addTargetKey("concurrency: 1");
    Run push;
    int rounds = 0;
    do {
      AtomicBoolean spent = new AtomicBoolean();
      answer(
          call -> call.isWrite() && spent.getAndSet(true),
          Reply.error(400, "INVALID_STATE", "Stopped."));
      push = project.pushHandingOver();
    } while (push.exitCode() == 1 && ++rounds < 100);

    push.exits(0);
    assertThat(rounds).isGreaterThan(10);
    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT", "Where receipts go."})
  @EnabledOnOs(OS.LINUX)
  void ctrlCCancelsTheRunningStatements(String held) throws Exception {
    CompletableFuture<String> running = new CompletableFuture<>();
    workspace.warehouse().hold(sql -> {
      if (sql.contains(held)) {
        running.complete(sql);
      }
      return sql.contains(held);
    });

    ProcessBuilder push = project.process("catalog push --no-dry-run --accept-risk");
    // It must hear Ctrl-C even if this process ignores it.
    push.command().addAll(0, List.of("/usr/bin/env", "--default-signal=INT"));
    Process kiri = push.start();
    try {
      CompletableFuture.anyOf(running, kiri.onExit()).get(2, TimeUnit.MINUTES);
      assertThat(running).as(() -> project.read("output.txt")).isDone();
      new ProcessBuilder("sh", "-c", "kill -INT " + kiri.pid()).start().waitFor();
      assertThat(kiri.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      kiri.destroyForcibly();
    }

    assertThat(kiri.exitValue()).isNotZero();
    assertThat(workspace.warehouse().states())
        .contains("CANCELED")
        .doesNotContain("PENDING", "RUNNING");
    assertThat(project.read("output.txt")).doesNotContain("\tat ");
    workspace.warehouse().hold(sql -> false);
    project.pushHandingOver().exits(0);
    assertInStep();
  }
}
