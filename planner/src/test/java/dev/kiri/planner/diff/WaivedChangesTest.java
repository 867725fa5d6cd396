package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.waivers.Waiver;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Gate;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.PlanCounts;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.planner.waiver.Waivers;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WaivedChangesTest {
  private static final String CONTRACT =
      "description: Ours., tags: ['tier=gold'], properties: [{name: email, tags: ['mask=full']}]";
  private static final Key TIER = Key.tag(null, "tier");
  private static final Gate VERIFY = new Gate(EnumSet.allOf(Finding.Kind.class), true);

  private final Bench bench = Bench.plain();
  private final FakeTable pushed = bench.pushed(CONTRACT, "email");

  @Test
  void aRemovedTagThatIsWaivedCausesNoWriteNotEvenToTheLedger() {
    ObjectPlan plan = plan(CONTRACT, edited(TIER, "gold", null), "missing", "customer");

    assertThat(plan.calls()).isEmpty();
    assertThat(plan.findings()).extracting(Finding::waiver).containsExactly("Why");
    assertThat(PlanCounts.NONE.plus(plan, VERIFY).outcome()).isEqualTo(RunOutcome.PASSED);
  }

  @Test
  void aTagThatIsLeftIsNotClaimedAndOneThatStaysIsNotDisowned() {
    FakeTable theirs = FakeTable.of(List.of("email"), Map.of(TIER, "silver"));
    assertThat(theirs
            .after(plan(CONTRACT, theirs, "stale", "customer").changes())
            .state()
            .values())
        .containsEntry(TIER, "silver")
        .doesNotContainKey(Key.ledger(null));

    assertThat(plan(CONTRACT.replace("'tier=gold'", ""), pushed, "extra", "customer")
            .calls())
        .isEmpty();
  }

  @Test
  void theMarkIsWaivedOnlyIfNothingElseIsWritten() {
    assertThat(plan(CONTRACT, FakeTable.of(List.of("email"), Map.of()), "missing", "*")
            .calls())
        .isEmpty();

    FakeTable other = FakeTable.of(List.of("email"), Map.of(TIER, "silver"));
    assertThat(Bench.lines(plan(CONTRACT, other, "missing", "*").changes()))
        .containsExactly(
            "tag:kiri_project=acme@prod", "tag:kiri_managed=tier", "tag:tier=gold overwrites");
  }

  @Test
  void aFirstMarkOverAWaivedCommentNeedsConsent() {
    FakeTable table = FakeTable.of(List.of("email"), Map.of(Key.comment(null), "By hand."));

    assertThat(Bench.lines(plan(CONTRACT, table, "stale", "customer").risky()))
        .containsExactly("tag:kiri_project=acme@prod overwrites");
  }

  @Test
  void anotherProjectsMarkIsNotWaived() {
    ObjectPlan plan = plan(CONTRACT, edited(Key.MARK, Bench.MARK, "other@prod"), "stale", "*");

    assertThat(plan.calls()).isEmpty();
    assertThat(PlanCounts.NONE.plus(plan, Gate.PUSH).outcome()).isEqualTo(RunOutcome.FAILED);
  }

  @Test
  void aValueThatWasNotReadIsNotWaivedAsMissing() {
    FakeTable table = edited(TIER, "gold", null);
    CallRenderer blind = new CallRenderer() {
      @Override
      public LiveState state() {
        return table.state();
      }

      @Override
      public Optional<Obstacle> obstacleTo(Change change) {
        return Optional.of(new Obstacle.Unread("forbidden"));
      }

      @Override
      public List<Call> render(List<Step> steps) {
        return List.of();
      }
    };

    assertThat(
            PlanCounts.NONE.plus(plan(CONTRACT, blind, "missing", "*"), VERIFY).outcome())
        .isEqualTo(RunOutcome.UNKNOWN);
  }

  @Test
  void aPruneKeepsTheMarkWhileAWaivedTagStays() {
    Planner planner = planner("extra", "customer#email");

    ObjectPlan plan =
        planner.plan(planner.compareExtra(new Intent.Everything(), pushed.state()), pushed);

    assertThat(pushed.after(plan.changes()).state().values().keySet())
        .containsExactlyInAnyOrder(
            Key.MARK, Key.comment(null), Key.tag("email", "mask"), Key.ledger("email"));
  }

  private FakeTable edited(Key key, String before, String after) {
    return pushed.after(List.of(Change.of(key, before, after)));
  }

  private ObjectPlan plan(String contract, CallRenderer table, String finding, String object) {
    Planner planner = planner(finding, object);
    return planner.plan(
        planner.compare(bench.contract(contract), new Intent.Everything(), table.state()), table);
  }

  private Planner planner(String finding, String object) {
    Waivers waivers = new Waivers(List.of(Waiver.of(finding, object, "Why")), "2027-01-15");
    return new Planner(bench.options(), bench.dialect(), problem -> {}, waivers);
  }
}
