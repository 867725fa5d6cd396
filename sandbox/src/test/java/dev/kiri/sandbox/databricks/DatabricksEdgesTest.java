package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.KiriProcess;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lineage that a call takes away on the way to something else. */
class DatabricksEdgesTest extends StandInScenario {
  private static final String CRM = "kiri:asset:source:crm";

  @Test
  void aReviewedRunKilledWhileItReplacesAnEdgeLeavesThePlanValidAndCanBeUndone()
      throws IOException {
    planAnotherMapping();
    CompletableFuture<Process> running = new CompletableFuture<>();
    AtomicBoolean deleted = new AtomicBoolean();
    workspace.intercept(call -> {
      if (call.isWrite()
          && deleted.getAndSet(
              call.method().equals("DELETE") && call.toString().contains("orders"))) {
        running.join().destroyForcibly().onExit().join();
        return Optional.of(Reply.error(400, "BAD_REQUEST", "Too late."));
      }
      return Optional.empty();
    });
    running.complete(project.start("catalog push --no-dry-run --plan plan.ndjson"));
    assertThat(running.join().onExit().join().exitValue())
        .as(project.read("output.txt"))
        .isEqualTo(KiriProcess.KILLED);
    catalog.refuseWrites(() -> false);
    assertThat(catalog.upstream(Spot.of(customer))).isEmpty();
    project.write("receipt.ndjson", String.join("", project.filesUnder(".kiri/runs")));
    project.forgetLocalState();

    assertThat(project.plan("--plan", "plan.ndjson").exits(0).records()).isNotEmpty();
    project.undo("--no-dry-run").exits(0);

    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
    assertThat(catalog.upstream(Spot.of(customer, "note"))).isEmpty();
  }

  @Test
  void aReviewedRunThatStopsAfterEachCallIsFinishedByTheSamePlan() {
    planAnotherMapping();

    Run push;
    int rounds = 0;
    do {
      AtomicBoolean spent = new AtomicBoolean();
      catalog.refuseWrites(() -> spent.getAndSet(true));
      push = project.push("--plan", "plan.ndjson");
      project.forgetLocalState();
    } while (push.exitCode() == 1 && ++rounds < 20);

    push.exits(0);
    assertThat(rounds).isGreaterThan(2);
    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
    assertThat(catalog.upstream(Spot.of(customer, "note"))).containsExactly(orders + ".amount");
    assertInStep();
  }

  @Test
  void aDeferredMappingListsTheEdgesThatItWillReplace() {
    project.pushHandingOver().exits(0);
    new Repository(project).git("switch", "-c", "change");
    project.replace(
        CUSTOMER,
        "{name: note,",
        "{name: phone, customProperties: [{property: kiri.lineage.from_columns, value: [\"orders#amount\"]}]}\n      - {name: note,");

    Run plan = project.plan("--changed-since", "main").exits(0);

    assertThat(plan.records().stream().flatMap(call -> call.path("interim").valueStream()))
        .extracting(change -> change.path("before").asText())
        .containsExactly(orders.toString(), "buyer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--type source", "--changed-since main"})
  void anEdgeGoesWithAPrunedSourceOnlyIfThePlanListsIt(String filter) {
    project.write("contracts/crm.yaml", contract("crm", "source", "description: The CRM."));
    project.replace(REVENUE, "[customer, orders]", "[crm, orders]");
    project.pushHandingOver().exits(0);
    new Repository(project).git("switch", "-c", "change");
    project.delete("contracts/crm.yaml");
    project.write("contracts/erp.yaml", contract("erp", "source", "description: The ERP."));

    Run prune = project.kiri("catalog push --no-dry-run --prune " + filter);

    assertThat(prune.exitCode()).as(prune.err()).isIn(0, 1);
    assertThat(prune.changeLines().contains("revenue lineage:" + CRM))
        .as("whether the edge is listed in%n%s", prune.out())
        .isEqualTo(!catalog.upstream(Spot.of(revenue)).contains(CRM));
    project.write("receipt.ndjson", prune.out());
    project.undo("--no-dry-run").exits(0);
    assertThat(catalog.upstream(Spot.of(revenue))).contains(CRM);
  }

  @Test
  void anObjectWhoseRemovalIsRejectedWithAConflictIsNotRecordedAsRemoved() {
    project.write("contracts/crm.yaml", contract("crm", "source", "description: The CRM."));
    project.replace(REVENUE, "[customer, orders]", "[crm, orders]");
    project.pushHandingOver().exits(0);
    project.delete("contracts/crm.yaml");
    project.delete(REVENUE);
    catalog.dropTable(revenue);
    answer(ApiRequest::isWrite, Reply.error(409, "ABORTED", "Conflict."));

    Run prune = project.push("--prune").exits(1);

    assertThat(standIn.objects()).hasSize(3);
    assertThat(prune.records())
        .extracting(call -> call.path("status").asText())
        .contains("failed")
        .doesNotContain("applied");
  }

  /** The edge from orders also holds a mapping that stays, which no change of the plan names. */
  private void planAnotherMapping() {
    project.pushHandingOver().exits(0);
    project.replace(
        CUSTOMER,
        "{name: note,",
        "{name: note, customProperties: [{property: kiri.lineage.from_columns, value: [\"orders#amount\"]}],");
    project.plan("-o", "plan.ndjson").exits(0);
    project.forgetLocalState();
  }
}
