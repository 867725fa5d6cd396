package dev.kiri.executor.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VerifyOutcomeTest {
  private static final ObjectId TABLE = ObjectId.ofTable("c", "s", "t");
  private static final Set<Aspect> ALL = EnumSet.allOf(Aspect.class);
  private static final Set<Aspect> NO_LINEAGE = EnumSet.complementOf(EnumSet.of(Aspect.LINEAGE));
  private static final Finding ON_A = stale("A", "comment");
  private static final Finding ON_B = stale("b", "tag:tier");
  private static final Finding ON_TABLE = stale(null, "comment");
  private static final Finding EDGE = stale(null, "lineage:c.s.u");
  private static final Finding UNREADABLE = Finding.ofObject(Finding.Kind.UNREADABLE, null, "403");
  private static final Finding EXTRA = Finding.ofObject(Finding.Kind.EXTRA, null, "no contract");

  private final FakeStore state = new FakeStore();
  private Set<Aspect> managed = ALL;
  private long runs;

  @Test
  void aVerifyOfOneColumnReplacesOnlyItsFindings() {
    verify(ALL, Set.of(), ON_A, ON_B, ON_TABLE);

    Verification now = verify(ALL, Set.of("a"));

    assertThat(now.findings()).containsExactlyInAnyOrder(ON_B, ON_TABLE);
    assertThat(now.scope().table()).isEqualTo(ALL);
    assertThat(now.asOf()).isEqualTo(Instant.ofEpochSecond(1));
    assertThat(verify(ALL, Set.of()))
        .isEqualTo(
            new Verification(VerifyScope.of(ALL, Set.of()), List.of(), Instant.ofEpochSecond(3)));
  }

  @Test
  void columnsAddUpButNeverToTheTable() {
    verify(ALL, Set.of("a"));

    assertThat(verify(ALL, Set.of("b")).scope()).isEqualTo(VerifyScope.of(ALL, Set.of("a", "b")));
  }

  @Test
  void anAspectThatIsSkippedKeepsItsFindingsUntilItIsNoLongerManaged() {
    verify(ALL, Set.of(), ON_A, EDGE);

    assertThat(verify(NO_LINEAGE, Set.of()).findings()).containsExactly(EDGE);

    managed = NO_LINEAGE;
    Verification now = verify(NO_LINEAGE, Set.of());
    assertThat(now.findings()).isEmpty();
    assertThat(now.scope().table()).isEqualTo(NO_LINEAGE);
  }

  @Test
  void anUnreadableTableKeepsItsDriftAndCountsAsNotCompared() {
    verify(ALL, Set.of(), ON_B);
    verify(ALL, Set.of(), UNREADABLE);

    Verification unread = verify(ALL, Set.of(), UNREADABLE);

    assertThat(unread.findings()).containsExactlyInAnyOrder(UNREADABLE, ON_B);
    assertThat(unread.scope()).isEqualTo(VerifyScope.NOTHING);
    assertThat(verify(ALL, Set.of("a")).findings()).containsExactly(ON_B);
  }

  @Test
  void aTableThatWasMissingIsKnownOnlyAsFarAsItWasComparedSince() {
    verify(ALL, Set.of(), ON_B);
    verify(ALL, Set.of(), Finding.ofObject(Finding.Kind.MISSING, null, "not there"));

    Verification now = verify(ALL, Set.of("a"));

    assertThat(now.findings()).isEmpty();
    assertThat(now.scope()).isEqualTo(VerifyScope.of(ALL, Set.of("a")));
  }

  @Test
  void anExtraTableIsForgottenOnlyByARunThatWouldHaveFoundIt() {
    record(Map.of(), List.of(plan(TABLE, EXTRA)), true, ALL);

    record(Map.of(), List.of(), false, ALL);
    record(Map.of(), List.of(), true, NO_LINEAGE);
    record(
        Map.of(),
        List.of(plan(ObjectId.ofCatalog("c").as(ObjectKind.LISTING), UNREADABLE)),
        true,
        ALL);
    assertThat(state.verifications())
        .containsOnlyKeys(TABLE, ObjectId.ofCatalog("c").as(ObjectKind.LISTING));

    record(Map.of(), List.of(), true, ALL);
    assertThat(state.verifications()).isEmpty();
  }

  private Verification verify(Set<Aspect> aspects, Set<String> columns, Finding... findings) {
    record(
        Map.of(TABLE, VerifyScope.of(aspects, columns)),
        findings.length == 0 ? List.of() : List.of(plan(TABLE, findings)),
        columns.isEmpty(),
        aspects);
    return state.verifications().get(TABLE);
  }

  private void record(
      Map<ObjectId, VerifyScope> compared,
      List<ObjectPlan> plans,
      boolean unfiltered,
      Set<Aspect> aspects) {
    state.saveVerify(
        List.of(),
        new VerifyOutcome(compared, plans, Set.of(), unfiltered, aspects, managed),
        Instant.ofEpochSecond(++runs));
  }

  private static ObjectPlan plan(ObjectId table, Finding... findings) {
    return ObjectPlan.only(table, null, findings);
  }

  private static Finding stale(String column, String field) {
    return new Finding(Finding.Kind.STALE, column, field, "new", "old", null, null, false);
  }
}
