package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.store.Verification;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Gate;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.observed.ObservationKind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyRulesTest extends EngineScenario {
  @BeforeEach
  void pushAndVerify() {
    push();
    verify(Filter.NONE);
  }

  @Test
  void keepsWhatItReadAndFoundWithTheTimeAndSendsNothing() {
    target.set(ORDERS, TIER, "silver");

    assertThat(verify(Filter.NONE).counts().outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(foundOn(ORDERS)).containsExactly(Finding.Kind.STALE);
    assertThat(store.verifications().get(ORDERS).asOf()).isEqualTo(now());
    assertThat(stored(ObservationKind.TAGS)).containsExactly("customer", "orders");
    assertThat(target.takeSent()).isEmpty();
  }

  @Test
  void aCatalogIsFoundByItsLiveNameThoughItsContractHasAnother() {
    describe("shop", "physicalType: catalog, description: All of it.");

    assertThat(verify(only("main")).counts().objects()).isEqualTo(1);

    assertThat(foundOn(ObjectId.ofCatalog("main"))).contains(Finding.Kind.MISSING);
  }

  @Test
  void aNarrowRunLeavesTheFindingsAndTimesOfOtherTables() {
    target.set(ORDERS, TIER, "silver");
    verify(Filter.NONE);
    Instant earlier = now();
    target.set(ORDERS, TIER, "gold");

    verify(only("customer"));

    assertThat(foundOn(ORDERS)).containsExactly(Finding.Kind.STALE);
    assertThat(store.verifications().get(ORDERS).asOf()).isEqualTo(earlier);
    assertThat(store.verifications().get(CUSTOMER).asOf()).isEqualTo(now());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDroppedTableIsMissingAndForgotten(boolean narrow) {
    target.drop(ORDERS);

    verify(narrow ? only("orders") : Filter.NONE);

    assertThat(foundOn(ORDERS)).containsExactly(Finding.Kind.MISSING);
    assertThat(stored(ObservationKind.TABLES)).containsExactly("customer");
    assertThat(stored(ObservationKind.TAGS)).containsExactly("customer");
  }

  @Test
  void aForbiddenTableIsUnreadAndKeepsWhatWasKnownAndWhen() {
    target.set(ORDERS, TIER, "silver");
    verify(Filter.NONE);
    Instant earlier = now();
    target.refuseReads(ORDERS, TargetException.Reason.FORBIDDEN);

    assertThat(verify(Filter.NONE).counts().outcome()).isEqualTo(RunOutcome.UNKNOWN);

    assertThat(foundOn(ORDERS)).containsExactly(Finding.Kind.UNREADABLE, Finding.Kind.STALE);
    assertThat(store.verifications().get(ORDERS).asOf()).isEqualTo(earlier);
    assertThat(stored(ObservationKind.TABLES)).containsExactly("customer", "orders");
  }

  @Test
  void aTableThatAListingHidesIsAskedForByName() {
    target.hide(ORDERS);

    assertThat(verify(Filter.NONE).objects()).isEmpty();
  }

  @Test
  void anExtraTableStaysOnRecordWhileItsSchemaCannotBeListed() {
    deleteContract("orders");
    verify(Filter.NONE);
    target.refuseReads(ORDERS.parent().as(ObjectKind.LISTING), TargetException.Reason.FORBIDDEN);

    assertThat(verify(Filter.NONE).counts().outcome()).isEqualTo(RunOutcome.UNKNOWN);

    assertThat(foundOn(ORDERS)).containsOnly(Finding.Kind.EXTRA);
  }

  @Test
  void aReleasedTableLosesItsFindingsAndItsTags() {
    deleteContract("orders");
    verify(Filter.NONE);
    apply(planPrune(), true);

    verify(Filter.NONE);

    assertThat(store.verifications()).containsOnlyKeys(CUSTOMER);
    assertThat(stored(ObservationKind.TAGS)).containsExactly("customer");
  }

  @Test
  void aRunThatFailsStoresNothing() {
    Map<ObjectId, Verification> before = Map.copyOf(store.verifications());
    target.drop(CUSTOMER);
    target.refuseReads(ORDERS, TargetException.Reason.FAILED);

    assertThatThrownBy(() -> verify(Filter.NONE)).isInstanceOf(TargetException.class);

    assertThat(store.verifications()).hasSize(2).isEqualTo(before);
    assertThat(stored(ObservationKind.TABLES)).containsExactly("customer", "orders");
  }

  private Plan verify(Filter filter) {
    Gate gate = new Gate(Set.of(Finding.Kind.MISSING, Finding.Kind.STALE), false);
    return closeLater(Verify.run(
        session(TargetScope.Purpose.READ, false), assets(), filter, gate, store, nextHour()));
  }

  private List<Finding.Kind> foundOn(ObjectId id) {
    return store.verifications().get(id).findings().stream().map(Finding::kind).toList();
  }
}
