package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.kiri.contracts.UsageException;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.Filter;
import dev.kiri.planner.Change;
import dev.kiri.planner.RunOutcome;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SavedPlanTest extends EngineScenario {
  @Test
  void isConsentToTheRisksThatItLists() throws IOException {
    target.set(ORDERS, COMMENT, "By hand.");
    Plan plan = replan(save(plan()));

    apply(plan, false);

    assertThat(plan.counts().riskyNow()).isEqualTo(1);
    assertThat(target.values(ORDERS)).containsEntry(COMMENT, "Declared.");
  }

  @Test
  void isStaleOnceTheCatalogHasMovedEvenIfRisksAreAccepted() throws IOException {
    PlanFile saved = save(plan());
    target.set(ORDERS, COMMENT, "By hand.");

    assertStale(saved, Change.of(COMMENT, "By hand.", "Declared."));
  }

  @Test
  void isStaleOnceAContractAsksForAnotherValue() throws IOException {
    PlanFile saved = save(plan());
    describe("orders", "description: Reworded., tags: ['tier=gold']");

    assertStale(saved, Change.of(COMMENT, null, "Reworded."));
  }

  @Test
  void writesOnlyToItsOwnObjects() throws IOException {
    apply(replan(save(plan(only("orders"), false, null))), false);

    assertThat(target.values(ORDERS)).containsEntry(TIER, "gold");
    assertThat(target.values(CUSTOMER)).isEmpty();
  }

  @Test
  void countsItsChangesThatNoContractAsksForAnyMore() throws IOException {
    PlanFile saved = save(plan());
    assertThat(replan(saved).requireReviewed()).isZero();
    describe("orders", "description: Declared.");

    assertThat(replan(saved).requireReviewed()).isEqualTo(1);
  }

  @Test
  void finishesARunThatWasCut() throws IOException {
    PlanFile saved = save(plan());
    target.refuseCalls(TIER::equals, TargetException.Reason.FAILED);
    assertThat(apply(replan(saved), false).outcome()).isEqualTo(RunOutcome.FAILED);
    target.beforeEachCall(call -> {});

    assertThat(apply(replan(saved), false).outcome()).isEqualTo(RunOutcome.PASSED);

    assertThat(plan().objects()).isEmpty();
  }

  @Test
  void isRefusedOnAnotherHost() throws IOException {
    PlanFile saved = save(plan());
    target.moveTo("fake://two");

    assertThatThrownBy(() -> replan(saved))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("fake://one", "fake://two");
  }

  @Test
  void isRefusedForAnotherTargetOnTheSameHost() throws IOException {
    PlanFile saved = save(plan());
    configure("prod", "");

    assertThatThrownBy(() -> replan(saved))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("'test'", "'prod'");
  }

  @Test
  void isRefusedIfAFilterLeavesOutOneOfItsObjects() throws IOException {
    assertUnvisited(plan(only("customer"), false, save(plan())));
  }

  @Test
  void isRefusedIfOneOfItsObjectsHasLostItsContract() throws IOException {
    PlanFile saved = save(plan());
    deleteContract("orders");

    assertUnvisited(replan(saved));
  }

  @Test
  void aPruneThatHasBeenAppliedIsNoErrorTheSecondTime() throws IOException {
    push();
    deleteContract("orders");
    PlanFile saved = save(planPrune());
    apply(plan(Filter.NONE, true, saved), false);
    assertThat(target.takeSent()).isNotEmpty();

    assertThat(apply(plan(Filter.NONE, true, saved), false).outcome()).isEqualTo(RunOutcome.PASSED);

    assertThat(target.takeSent()).isEmpty();
  }

  private Plan replan(PlanFile saved) {
    return plan(Filter.NONE, false, saved);
  }

  private void assertStale(PlanFile saved, Change unreviewed) {
    assertThatThrownBy(() -> apply(replan(saved), true))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal -> assertThat(refusal.unreviewed())
                .extracting(
                    RefusedException.Unreviewed::id, listed -> listed.change().bare())
                .containsExactly(tuple(ORDERS, unreviewed)));
    assertThat(target.takeSent()).isEmpty();
  }

  private void assertUnvisited(Plan plan) {
    assertThatThrownBy(() -> apply(plan, true))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(ORDERS.toString(), "does not visit");
    assertThat(target.takeSent()).isEmpty();
  }
}
