package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.Key;
import dev.kiri.planner.PlanCounts;
import dev.kiri.planner.RunOutcome;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WaivedPushTest extends EngineScenario {

  @BeforeEach
  void editAGovernedShop() {
    push();
    target.set(CUSTOMER, COMMENT, "A steward's.");
    target.set(CUSTOMER, TIER, null);
  }

  @Test
  void aWaiverAddedAfterTheReviewHoldsItsChangeBack() throws IOException {
    PlanFile reviewed = save(plan());
    waive("stale", "customer");

    Plan plan = plan(Filter.NONE, false, reviewed);

    assertThat(plan.requireReviewed()).isZero();
    assertThat(apply(plan, false).outcome()).isEqualTo(RunOutcome.PASSED);
    assertThat(target.takeSent()).containsExactly("customer tag:tier");
  }

  @Test
  void aWaiverThatEndsAfterTheReviewMakesThePlanStale() throws IOException {
    waive("stale", "customer");
    PlanFile reviewed = save(plan());
    liftWaivers();

    assertThatThrownBy(() -> apply(plan(Filter.NONE, false, reviewed), true))
        .isInstanceOf(RefusedException.class);
    assertThat(target.takeSent()).isEmpty();
  }

  @Test
  void aWaiverThatOnlyAPruneNeedsIsNotUnused() {
    target.create(ORDERS, Map.of("id", "string", "old", "string"));
    target.set(ORDERS, Key.tag("old", "mask"), "full");
    describe("orders", "tags: ['tier=gold'], properties: [{name: id}]");
    waive("extra", "orders#old");

    assertThat(plan().warnings()).isEmpty();
    assertThat(planPrune().counts().waived()).isEqualTo(1);
  }

  @Test
  void undoIgnoresWaivers() {
    apply(plan(), false);
    waive("stale", "*");
    waive("extra", "*");

    PlanFile receipt = closeLater(PlanFile.read(receiptFile(), "receipt"));
    apply(closeLater(Undo.plan(session(TargetScope.Purpose.WRITE, false), receipt)), true);

    assertThat(target.values(CUSTOMER))
        .containsEntry(COMMENT, "A steward's.")
        .doesNotContainKey(TIER);
  }

  @Test
  void aWaivedTableIsNotPrunedAndAMissingOneBlocksNothing() {
    deleteContract("customer");
    target.drop(ORDERS);
    waive("extra", "main.sales.customer");
    waive("missing", "orders");

    PlanCounts counts = planPrune().counts();

    assertThat(counts.calls()).isZero();
    assertThat(counts.waived()).isEqualTo(2);
    assertThat(counts.outcome()).isEqualTo(RunOutcome.PASSED);
  }

  @Test
  void aWaiverIsUnusedOnlyInARunThatCouldHaveUsedIt() {
    waive("stale", "orders");
    waive("pii-leak", "orders");

    assertThat(plan().warnings()).hasSize(1);
    assertThat(plan(only("customer"), false, null).warnings()).isEmpty();
    configure("test", "exclude: ['*.orders']");
    assertThat(plan().warnings()).isEmpty();
    configure("test", "");
    target.refuseReads(ORDERS, TargetException.Reason.FORBIDDEN);
    assertThat(plan().warnings()).isEmpty();
  }
}
