package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Run;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Plans that are saved, summarised and applied later. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class ReviewTest extends TargetScenario {
  @TempDir
  Path elsewhere;

  @Test
  void appliesTheReviewedPlanWithItsRisksAndTakesNoRequestFromIt() {
    catalog.setComment(email, "By hand.");
    Run plan = project.plan("--summary", "plan.md").exits(0);
    project.write("plan.ndjson", plan.out().replace("/api/", "/elsewhere/"));

    Run receipt = project.push("--plan", "plan.ndjson").exits(0);

    assertThat(receipt.changes()).isEqualTo(plan.changes());
    assertThat(project.read("plan.md"))
        .containsSubsequence(
            "2 risky",
            "Risky changes",
            "By hand.",
            "### Changes",
            "Downstream",
            "kiri:asset:gold:revenue");
    assertInStep();
  }

  @Test
  void refusesAStalePlanWholeAndNamesWhatMoved() {
    project.plan("-o", "plan.ndjson").exits(0);
    catalog.setComment(email, "Meanwhile.");
    project.replace(ORDERS, "With VAT.", "Without VAT.");

    assertSendsNoWrite(() -> assertThat(
            project.push("--plan", "plan.ndjson", "--accept-risk").exits(4).err())
        .contains(
            "customer#email comment",
            "Meanwhile.",
            "orders#amount comment",
            "2 changes not reviewed"));
  }

  @Test
  void resumesAPlanThatWasCutAtEveryOtherCall() {
    project.addTargetKey("concurrency: 1");
    int calls = project.plan().exits(0).records().size();
    project.plan("-o", "plan.ndjson").exits(0);
    AtomicInteger writes = new AtomicInteger();
    catalog.refuseWrites(() -> writes.incrementAndGet() > 2);

    Run run = project.push("--plan", "plan.ndjson").exits(1);
    for (int again = 0; again < calls && run.exitCode() == 1; again++) {
      writes.set(0);
      run = project.push("--plan", "plan.ndjson");
    }

    run.exits(0);
    assertInStep();
  }

  @Test
  void refusesAPlanForAnotherTargetOrHost() {
    String plan = project.plan().exits(0).out();
    project.write("plan.ndjson", plan.replace("\"host\":\"http:", "\"host\":\"https:"));
    assertSendsNoWrite(() ->
        assertThat(project.push("--plan", "plan.ndjson").exits(4).err()).contains("was made for"));
    project.write("plan.ndjson", plan.replace("\"target\":\"test\"", "\"target\":\"dev\""));
    assertSendsNoWrite(() -> project.push("--plan", "plan.ndjson", "-t", "test").exits(4));
  }

  @Test
  void plansOfflineWithoutVariablesAndNeverAppliesThatPlan() {
    ProjectFolder fork = copyOfShop(elsewhere, Map.of());

    Run plan = fork.plan("--offline", "--summary", "plan.md").exits(0);

    assertThat(plan.tables()).hasSize(3);
    assertThat(plan.records()).allMatch(call -> call.path("offline").asBoolean());
    assertThat(plan.changes())
        .extracting(change -> change.path("field").asText())
        .contains("comment", "owner", "tag:tier", "lineage:" + orders);
    assertThat(fork.read("plan.md")).contains("Made offline");
    project.write("plan.ndjson", plan.out());
    assertSendsNoWrite(() ->
        assertThat(project.push("--plan", "plan.ndjson").exits(4).err()).contains("made offline"));
    project.push("--offline").exits(2);
  }

  @Test
  void theSummarySaysWhenATableCouldNotBeRead() {
    project.pushHandingOver().exits(0);
    catalog.forbid(revenue);

    project.plan("--summary", "plan.md").exits(3);

    assertThat(project.read("plan.md"))
        .containsSubsequence("incomplete", "unreadable", revenue.toString());
  }
}
