package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.kiri.contracts.UsageException;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.RunOutcome;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UndoPlanTest extends EngineScenario {
  @Test
  void putsBackWhatAPushReplacedAndRemovesWhatItAdded() {
    target.set(ORDERS, COMMENT, "By hand.");
    push();

    apply(planUndo(), true);

    assertThat(target.values(ORDERS)).containsOnly(entry(COMMENT, "By hand."));
    assertThat(target.values(CUSTOMER)).isEmpty();
  }

  @Test
  void leavesAValueThatSomeoneChangedSince() {
    push();
    target.set(ORDERS, COMMENT, "Newer.");

    apply(planUndo(), true);

    assertThat(target.values(ORDERS)).containsEntry(COMMENT, "Newer.").doesNotContainKey(TIER);
  }

  @Test
  void worksFromTheReceiptOfARunThatWasKilled() {
    target.set(CUSTOMER, COMMENT, "By hand.");
    target.afterEachCall(call -> {
      if (call.onlyComments()) {
        throw new IllegalStateException("killed");
      }
    });
    assertThatThrownBy(() -> apply(plan(only("customer"), false, null), true))
        .hasMessageContaining("killed");
    assertThat(target.values(CUSTOMER)).containsEntry(COMMENT, "Declared.");
    target.afterEachCall(call -> {});

    apply(planUndo(), true);

    assertThat(target.values(CUSTOMER)).containsOnly(entry(COMMENT, "By hand."));
  }

  @Test
  void doesNotTakeBackSomeoneElsesEditThatMatchesACallNeverSent() {
    Plan plan = plan(only("orders"), false, null);
    target.set(ORDERS, COMMENT, "Declared.");
    assertThat(apply(plan, false).outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(planUndo().counts().calls()).isZero();
  }

  @Test
  void isHeldToTheRiskGuardToo() {
    describe("orders", "customProperties: [{property: kiri.pii.categories, value: [contact]}]");
    push();

    assertThatThrownBy(() -> apply(planUndo(), false))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("risky");

    assertThat(target.takeSent()).isEmpty();
  }

  @Test
  void tellsADroppedTableFromOneThatItMayNotRead() {
    push();
    target.drop(CUSTOMER);
    target.refuseReads(ORDERS, TargetException.Reason.FORBIDDEN);

    assertThat(unresolved(planUndo())).containsExactly("missing customer", "unreadable orders");
  }

  @Test
  void refusesAPlan() throws IOException {
    PlanFile saved = save(plan());

    assertThatThrownBy(() -> Undo.plan(session(TargetScope.Purpose.WRITE, false), saved))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("is a plan");
  }

  @Test
  void refusesTheReceiptOfAnotherHost() {
    push();
    target.moveTo("fake://two");

    assertThatThrownBy(this::planUndo).isInstanceOf(RefusedException.class);
  }

  @Test
  void refusesAReceiptThatNamesAnExcludedTable() {
    push();
    configure("test", "exclude: [main.sales.orders]");

    assertThatThrownBy(this::planUndo)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(ORDERS.toString());
  }

  private Plan planUndo() {
    PlanFile receipt = closeLater(PlanFile.read(receiptFile(), "receipt.ndjson"));
    return closeLater(Undo.plan(session(TargetScope.Purpose.WRITE, false), receipt));
  }
}
