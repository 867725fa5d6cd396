package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.planner.RunOutcome;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApplierTest extends EngineScenario {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aValueThatMovedAfterPlanningIsLeftAloneAndStopsOnlyItsTable(boolean conditional) {
    if (conditional) {
      target.makeConditional();
    }
    Plan plan = plan();
    target.set(CUSTOMER, COMMENT, "Just now.");

    Receipt receipt = apply(plan, true);

    assertThat(receipt.outcome()).isEqualTo(RunOutcome.FAILED);
    assertThat(receipt.errors()).hasSize(1).containsValue(CUSTOMER);
    assertThat(target.values(CUSTOMER)).containsEntry(COMMENT, "Just now.");
    assertThat(target.values(ORDERS)).containsEntry(TIER, "gold");
  }

  @Test
  void aTableThatAnotherProjectTookAfterPlanningGetsNoCall() {
    push();
    describe("orders", "description: Reworded., tags: ['tier=gold']");
    Plan plan = plan();
    target.set(ORDERS, Key.MARK, "mall@test");

    assertThat(apply(plan, true).outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(target.takeSent()).isEmpty();
  }

  @Test
  void aConflictIsTriedAgainIfThePlanStillHolds() {
    AtomicInteger conflicts = new AtomicInteger(2);
    target.refuseCalls(
        key -> key.equals(TIER) && conflicts.getAndDecrement() > 0,
        TargetException.Reason.CONFLICT);

    assertThat(apply(plan(), false).outcome()).isEqualTo(RunOutcome.PASSED);

    assertThat(target.takeSent()).filteredOn("customer tag:tier"::equals).hasSize(3);
    assertThat(plan().objects()).isEmpty();
  }

  @Test
  void conflictsThatNeverEndAreGivenUp() {
    target.refuseCalls(TIER::equals, TargetException.Reason.CONFLICT);

    assertThat(apply(plan(), false).outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(target.takeSent()).filteredOn("customer tag:tier"::equals).hasSize(6);
  }

  @Test
  void aCallWhoseReplyWasLostCountsAsAppliedAndIsNotSentAgain() {
    Plan plan = plan();
    target.afterEachCall(call -> {
      throw new TargetException(TargetException.Reason.CONFLICT, "no reply");
    });

    Receipt receipt = apply(plan, false);

    assertThat(receipt.count(ObjectReceipt.Status.APPLIED))
        .isEqualTo(plan.counts().calls());
    assertThat(target.takeSent()).isNotEmpty().doesNotHaveDuplicates();
  }

  @Test
  void aConflictNeverLeadsToAChangeThatWasNotPlanned() {
    Plan plan = plan(only("orders"), false, null);
    AtomicInteger conflicts = new AtomicInteger(1);
    Key stray = Key.tag(null, "stray");
    target.afterEachCall(call -> target.set(ORDERS, stray, "new"));
    target.refuseCalls(
        key -> key.equals(TIER) && conflicts.getAndDecrement() > 0,
        TargetException.Reason.CONFLICT);

    assertThat(apply(plan, true).outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(target.takeSent()).endsWith("orders tag:tier").doesNotContain("orders tag:stray");
  }

  @Test
  void aTableThatIsDroppedBetweenCallsFails() {
    Plan plan = plan(only("orders"), false, null);
    target.afterEachCall(call -> {
      target.drop(ORDERS);
      throw new TargetException(TargetException.Reason.CONFLICT, "no reply");
    });

    assertThat(apply(plan, false).errors().keySet())
        .singleElement()
        .asString()
        .contains("it is gone");
  }

  @Test
  void aFailedCommentLetsTheTagsThroughButNotTheHandOver() {
    describe(
        "orders",
        "description: Declared., tags: ['tier=gold'], customProperties: [{property: kiri.principal, value: owners}]");
    target.refuseCalls(Key::isComment, TargetException.Reason.FAILED);

    Receipt receipt = apply(plan(only("orders"), false, null), true);

    assertThat(receipt.outcome()).isEqualTo(RunOutcome.FAILED);
    assertThat(receipt.count(ObjectReceipt.Status.SKIPPED)).isEqualTo(1);
    assertThat(target.values(ORDERS)).containsEntry(TIER, "gold").doesNotContainKey(Key.OWNER);
  }

  @ParameterizedTest
  @CsvSource({"FORBIDDEN, 1", "FAILED, 2"})
  void onlyAForbiddenCommentSparesTheTablesOtherComments(TargetException.Reason reason, int tried) {
    describe("orders", "description: Declared., properties: [{name: id, description: The key.}]");
    target.refuseCalls(Key::isComment, reason);

    apply(plan(only("orders"), false, null), false);

    assertThat(target.takeSent()).filteredOn(call -> call.endsWith(" comment")).hasSize(tried);
  }

  @Test
  void noTagIsWrittenOnATableThatCouldNotBeMarked() {
    target.refuseCalls(Key.MARK::equals, TargetException.Reason.FORBIDDEN);

    assertThat(apply(plan(), false).outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(target.takeSent())
        .filteredOn(call -> call.contains("tag:"))
        .containsExactly("customer tag:kiri_project", "orders tag:kiri_project");
  }

  @Test
  void lostAccessEndsTheRunAndLeavesItsOutcomeUnknown() {
    Plan plan = plan();
    target.refuseCalls(key -> true, TargetException.Reason.NO_ACCESS);

    Receipt receipt = apply(plan, false);

    assertThat(receipt.outcome()).isEqualTo(RunOutcome.UNKNOWN);
    assertThat(target.takeSent()).hasSize(1);
    assertThat(receipt.count(ObjectReceipt.Status.SKIPPED))
        .isEqualTo(plan.counts().calls() - 1);
  }
}
