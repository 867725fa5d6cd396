package dev.kiri.planner.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.Risk;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  private final List<Problem> problems = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "restricted,internal,LOOSENS",
    "internal,restricted,",
    "Internal,internal,",
    "secret,restricted,LOOSENS",
    "restricted,none,LOOSENS",
    "secret,private,LOOSENS",
    "public,,LOOSENS"
  })
  void aClassLoosensUnlessItProvablyRises(String before, String after, Risk risk) {
    ObjectPlan plan = plan(
        50,
        Samples.table(after, false),
        Map.of(Key.MARK, "acme@prod", Key.tag(null, "kiri_classification"), before));

    assertThat(plan.changes())
        .extracting(Change::after, Change::risk)
        .containsExactly(tuple(after, risk));
  }

  @Test
  void atTheTagLimitPiiGetsTheRoomFirst() {
    ObjectPlan plan =
        plan(3, Samples.table("internal", true, "archive"), Map.of(Key.tag(null, "theirs"), "x"));

    assertThat(plan.changes())
        .extracting(change -> change.key().name())
        .containsExactly("kiri_project", "kiri_is_pii");
    assertThat(plan.unresolved())
        .filteredOn(Finding::blocks)
        .extracting(Finding::field)
        .containsExactly("tag:kiri_classification", "tag:archive");
  }

  @Test
  void aTagIsNotWrittenWithoutRoomForItsLedger() {
    ObjectPlan plan = plan(2, Samples.table(null, false, "archive"), Map.of());

    assertThat(plan.changes()).extracting(Change::key).containsExactly(Key.MARK);
  }

  @Test
  void aDeclaredTagThatIsAlreadyThereStaysUnclaimed() {
    ObjectPlan plan = plan(
        50,
        Samples.table(null, false, "archive"),
        Map.of(Key.MARK, "acme@prod", Key.tag(null, "archive"), ""));

    assertThat(plan.agrees()).isTrue();
  }

  @Test
  void keysThatTheTargetMergesAreAnError() {
    plan(50, Samples.table(null, false, "master-data", "master_data"), Map.of());

    assertThat(problems)
        .extracting(Problem::severity)
        .containsExactly(Problem.Severity.WARNING, Problem.Severity.ERROR);
  }

  @Test
  void aKeyCannotBecomeOneOfKiris() {
    ObjectPlan plan = plan(50, Samples.table(null, false, "kiri-is-pii"), Map.of());

    assertThat(problems).extracting(Problem::severity).containsExactly(Problem.Severity.ERROR);
    assertThat(plan.changes()).extracting(Change::key).containsExactly(Key.MARK);
  }

  private ObjectPlan plan(int tagsPerObject, DesiredState subject, Map<Key, String> live) {
    Planner planner = new Planner(
        new PlanOptions(
            "acme@prod", Governance.DEFAULT, true, EnumSet.allOf(Aspect.class), false, Set.of()),
        FakeDialect.sharing(tagsPerObject),
        problems::add);
    FakeTable table = FakeTable.of(List.of(), live);
    return planner.plan(planner.compare(subject, new Intent.Everything(), table.state()), table);
  }
}
