package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.databricks.ApiRequest;
import dev.kiri.sandbox.databricks.Reply;
import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a run ends when it fails with other work still under way. */
@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AfterAFailureTest extends StandInScenario {
  /** Many workers are just connecting when the first is refused. */
  @Test
  void noWorkerDiesOfBeingStopped() {
    project.addTargetKey("concurrency: 64");
    IntStream.range(0, 200)
        .forEach(number ->
            catalog.createTable(new SeedTableName(catalog.name(), "s" + number, "t"), List.of(ID)));
    workspace.intercept(call -> call.query().containsKey("schema_name")
        ? Optional.of(Reply.error(401, "UNAUTHENTICATED", "Revoked."))
        : Optional.empty());
    List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    Thread.UncaughtExceptionHandler usual = Thread.getDefaultUncaughtExceptionHandler();
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> uncaught.add(thrown));
    try {
      for (int round = 0; round < 10; round++) {
        assertThat(project.verify().exits(3).err()).doesNotContainIgnoringCase("interrupted");
      }
    } finally {
      Thread.setDefaultUncaughtExceptionHandler(usual);
    }

    assertThat(uncaught).isEmpty();
  }

  @Test
  void aStatementThatAnotherWorkerWaitsForIsCancelledAndOnlyTheCauseIsPrinted() {
    workspace.warehouse().hold(sql -> true);
    CompletableFuture<ApiRequest> polling = new CompletableFuture<>();
    workspace.intercept(call -> {
      if (call.path().contains("/sql/statements/")) {
        polling.complete(call);
      }
      if (!"gold".equals(call.query().get("schema_name"))) {
        return Optional.empty();
      }
      polling.join();
      return Optional.of(Reply.error(401, "UNAUTHENTICATED", "Revoked."));
    });

    Run run = project.verify("--verbose").exits(3);

    assertThat(run.out() + run.err()).contains("401").doesNotContainIgnoringCase("interrupted");
    assertThat(workspace.warehouse().states()).isNotEmpty().doesNotContain("PENDING", "RUNNING");
  }

  @Test
  void aWriteStillUnderWayWhenAccessIsLostIsInTheReceipt() {
    project.pushHandingOver().exits(0);
    project.replace(ORDERS, "With VAT.", "Slow.");
    project.replace(REVENUE, "Revenue so far.", "Refused.");
    CompletableFuture<ApiRequest> slow = new CompletableFuture<>();
    CompletableFuture<ApiRequest> refused = new CompletableFuture<>();
    workspace.intercept(call -> {
      if (call.statement().contains("Refused.")) {
        slow.join();
        refused.complete(call);
        return Optional.of(Reply.error(401, "UNAUTHENTICATED", "Revoked."));
      }
      if (call.statement().contains("Slow.")) {
        slow.complete(call);
        refused.join();
      }
      return Optional.empty();
    });
    workspace.setLatency(Duration.ofMillis(20));

    Run push = project.push().exits(3);

    assertThat(catalog.comment(Spot.of(orders, "amount"))).isEqualTo("Slow.");
    assertThat(push.statusesFor(orders)).containsExactly("applied");
    assertThat(push.statusesFor(revenue)).containsExactly("failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {".kiri/runs", "out"})
  void aFolderThatGoesAfterTheFirstWriteDoesNotGiveExitCode2(String folder) {
    project.write("out/keep", "");
    AtomicBoolean gone = new AtomicBoolean();
    catalog.refuseWrites(() -> {
      if (!gone.getAndSet(true)) {
        project.delete(folder);
        project.write(folder, "Now a file.");
      }
      return false;
    });

    project
        .pushHandingOver("-o", "out/receipt.ndjson", "--summary", "out/plan.md")
        .exits(1);

    assertThat(catalog.tags(email)).containsKey("kiri_is_pii");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--output", "--summary"})
  void anOutputThatCannotBeMadeGivesExitCode2OnlyIfNothingWasWritten(String option) {
    project.write("taken/keep", "");

    for (String file : List.of("kiri.yml/out", "taken")) {
      int before = catalog.writeCount();
      Run push = project.pushHandingOver(option, file);

      push.exits(catalog.writeCount() == before ? 2 : 1);
    }
  }
}
