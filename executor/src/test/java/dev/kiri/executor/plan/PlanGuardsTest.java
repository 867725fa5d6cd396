package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.fake.FakeTarget;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.Gate;
import dev.kiri.planner.Key;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.live.LiveState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanGuardsTest extends EngineScenario {
  @Test
  void planningSendsNothingAndAnAppliedPlanLeavesNothingToDo() {
    Plan plan = plan();
    assertThat(target.takeSent()).isEmpty();

    Receipt receipt = apply(plan, false);

    assertThat(receipt.count(ObjectReceipt.Status.APPLIED))
        .isEqualTo(plan.counts().calls());
    assertThat(target.values(ORDERS))
        .contains(entry(COMMENT, "Declared."), entry(TIER, "gold"), entry(Key.MARK, MARK));
    assertThat(plan().objects()).isEmpty();
  }

  @Test
  void oneRiskyChangeHoldsBackEveryCallUntilItIsAccepted() {
    target.set(ORDERS, COMMENT, "By hand.");
    Plan plan = plan();

    assertThatThrownBy(() -> apply(plan, false))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal -> assertThat(refusal.wantsConsent()).isTrue());
    assertThat(target.takeSent()).isEmpty();
    assertThat(receiptFile()).doesNotExist();

    apply(plan, true);
    assertThat(target.values(ORDERS)).containsEntry(COMMENT, "Declared.");
  }

  @Test
  void theReceiptHoldsEveryOldValueBeforeTheFirstCall() {
    target.set(ORDERS, COMMENT, "By hand.");
    Plan plan = plan();
    target.beforeEachCall(call -> assertThat(receiptFile())
        .content()
        .hasLineCount((int) plan.counts().calls())
        .contains("\"before\":\"By hand.\"", "\"status\":\"unknown\""));

    assertThat(apply(plan, true).outcome()).isEqualTo(RunOutcome.PASSED);

    assertThat(target.takeSent()).isNotEmpty();
    assertThat(receiptFile())
        .content()
        .contains("\"status\":\"applied\"")
        .doesNotContain("unknown");
  }

  @Test
  void nothingIsSentIfTheReceiptCannotBeKept() {
    write("taken.ndjson", "An earlier receipt.");

    assertThatThrownBy(
            () -> plan().apply(true, root.resolve("taken.ndjson"), () -> STAMP, calls -> {}))
        .isInstanceOf(RefusedException.class);

    assertThat(target.takeSent()).isEmpty();
    assertThat(root.resolve("taken.ndjson")).hasContent("An earlier receipt.");
  }

  @Test
  void aPlanWithoutCallsLeavesNoReceipt() {
    push();

    assertThat(apply(plan(), false).outcome()).isEqualTo(RunOutcome.PASSED);

    assertThat(receiptFile()).doesNotExist();
  }

  @Test
  void aPlanFromASessionThatOnlyReadsCannotBeApplied() {
    assertNotForWriting(closeLater(
        Push.plan(session(TargetScope.Purpose.READ, false), assets(), Filter.NONE, null)));
  }

  @Test
  void thePlanOfAVerifyCannotBeApplied() {
    assertNotForWriting(closeLater(Verify.run(
        session(TargetScope.Purpose.WRITE, false),
        assets(),
        Filter.NONE,
        Gate.PUSH,
        store,
        nextHour())));
  }

  @Test
  void aPlanIsAppliedOnce() {
    Plan plan = plan();
    apply(plan, false);
    target.takeSent();

    assertNotForWriting(plan);
  }

  @Test
  void anOfflinePlanCanBeNeitherAppliedNorSavedForLater() throws IOException {
    Plan offline = closeLater(Push.planOffline(
        session(TargetScope.Purpose.WRITE, false).scope(),
        target.dialect(),
        desired -> new FakeTarget.Reading(LiveState.of(desired.id(), Map.of()), "/", List.of()),
        assets(),
        Filter.NONE));
    PlanFile saved = save(offline);

    assertNotForWriting(offline);
    assertThatThrownBy(() -> plan(Filter.NONE, false, saved))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("made offline");
  }

  @Test
  void aTableThatAnotherProjectMarkedIsLeftAlone() {
    target.set(ORDERS, Key.MARK, "mall@test");

    assertThat(apply(plan(), true).outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(target.values(ORDERS)).containsOnly(entry(Key.MARK, "mall@test"));
    assertThat(target.values(CUSTOMER)).containsEntry(Key.MARK, MARK);
  }

  private void assertNotForWriting(Plan plan) {
    assertThat(plan.counts().calls()).isPositive();
    assertThatThrownBy(() -> apply(plan, true))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("not made for writing");
    assertThat(target.takeSent()).isEmpty();
  }
}
