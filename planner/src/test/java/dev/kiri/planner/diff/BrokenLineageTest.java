package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.Preconditions;
import dev.kiri.planner.Remainder;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Step;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Edges that are half written, or that a cut run has taken away. */
class BrokenLineageTest {
  private static final String ORDERS = "main.bronze.orders";
  private static final String FLAW = "it does not reach the table";
  private static final Key EDGE = Key.lineage(null, ORDERS);
  private static final Key EMAIL = Key.lineage("email", ORDERS);
  private static final Key PHONE = Key.lineage("phone", ORDERS);
  private static final LiveState WHOLE = FakeTable.of(
          List.of("email", "phone"), Map.of(EDGE, ORDERS, EMAIL, "buyer"))
      .state();
  private static final LiveState HALF = WHOLE.withFlaws(Map.of(EMAIL, FLAW));

  @Test
  void aFlawedValueIsWrittenAgainOrRemovedAndShownAsTheCatalogHoldsIt() {
    List<Change> mending = Diff.between(WHOLE.values(), HALF, key -> true);

    assertThat(mending).containsExactly(Change.of(EMAIL, "buyer", "buyer").withFlaw(FLAW));
    assertThat(Finding.of(mending.get(0)))
        .extracting(Finding::kind, Finding::actual, Finding::reason)
        .containsExactly(Finding.Kind.STALE, "buyer", FLAW);
    assertThat(Diff.between(Map.of(EDGE, ORDERS), HALF, key -> true))
        .containsExactly(Change.of(EMAIL, "buyer", null).withFlaw(FLAW));
  }

  @Test
  void undoDoesNotBringAFlawedValueBack() {
    Comparison back = undo(
        List.of(HALF.changeTo(EMAIL, "seller")),
        List.of(),
        WHOLE.with(Map.of(EDGE, ORDERS, EMAIL, "seller"), null));

    assertThat(back.differences()).isEmpty();
    assertThat(back.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.UNSUPPORTED);
  }

  @Test
  void undoMendsWhatItsRunLeftHalfWritten() {
    assertThat(undo(List.of(), List.of(WHOLE.changeTo(EMAIL, null)), HALF).differences())
        .containsExactly(HALF.changeTo(EMAIL, "buyer"));
  }

  @Test
  void aDeferredMappingCoversOnlyItselfAndTheReturnOfWhatItTakesAway() {
    ReviewedChanges reviewed = new ReviewedChanges(
        List.of(),
        List.of(Change.of(PHONE, null, "mobile")),
        List.of(WHOLE.changeTo(EDGE, null), WHOLE.changeTo(EMAIL, null)),
        true);
    List<Change> covered = List.of(
        Change.of(PHONE, null, "mobile"),
        Change.of(EDGE, null, ORDERS),
        HALF.changeTo(EMAIL, "buyer"));
    List<Change> others = List.of(
        Change.of(Key.lineage(null, "main.bronze.leads"), null, "main.bronze.leads"),
        Change.of(EDGE, ORDERS, null),
        Change.of(EMAIL, null, "seller"),
        Change.of(EMAIL, "seller", "buyer"));

    assertThat(reviewed.unreviewedIn(planOf(covered))).isEmpty();
    assertThat(reviewed.unreviewedIn(planOf(others))).isEqualTo(others);
  }

  private static Comparison undo(List<Change> done, List<Change> interim, LiveState live) {
    Bench bench = Bench.plain();
    return new Reversal(bench.options(), null, done, interim).compare(live, bench.dialect());
  }

  private static ObjectPlan planOf(List<Change> changes) {
    List<Call> calls =
        new FakeTable(WHOLE).render(List.of(new Step(CallKind.LINEAGE_UPSERT, changes)));
    return new ObjectPlan(
        FakeTable.NAME,
        null,
        null,
        calls,
        List.of(),
        true,
        Remainder.NONE,
        Preconditions.NONE,
        List.of());
  }
}
