package dev.kiri.executor.pull;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.PullScope;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.SystemTags;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PullRulesTest extends EngineScenario {
  private static final ObjectId STAFF = ObjectId.ofTable("main", "people", "staff");

  @BeforeEach
  void pullOnce() {
    target.create(STAFF, Map.of("id", "string"));
    target.set(ORDERS, TIER, "gold");
    pull();
  }

  @Test
  void anUnchangedCatalogChangesNothingButTheTime() {
    PullResult result = pull();

    assertThat(List.of(result.added(), result.changed(), result.forgotten()))
        .containsOnly(List.of());
    assertThat(stored(ObservationKind.TABLES)).containsExactly("customer", "orders", "staff");
    assertThat(store.savedAt()).isEqualTo(now());
  }

  @Test
  void reportsChangedColumnsInTheOrderOfTheirTables() {
    List<ObjectId> tables =
        IntStream.range(0, 10).mapToObj(number -> table("t" + number)).toList();
    tables.forEach(id -> target.create(id, Map.of("id", "int")));
    assertThat(pull().added()).hasSize(10);
    tables.forEach(id -> target.create(id, Map.of("id", "bigint")));

    assertThat(pull().schemaDrift())
        .containsExactlyElementsOf(tables.stream()
            .map(id -> new PullResult.ColumnChange(id.toString(), "id", "int", "bigint"))
            .toList());
  }

  @Test
  void aDroppedTableIsForgottenWithItsTags() {
    target.drop(ORDERS);

    assertThat(pull().forgotten()).extracting(ObservationId::place).containsExactly(ORDERS, ORDERS);

    assertThat(stored(ObservationKind.TABLES)).containsExactly("customer", "staff");
    assertThat(stored(ObservationKind.TAGS)).isEmpty();
  }

  @Test
  void aTableThatOnlyLeftTheListingIsKeptAsUnread() {
    target.hide(ORDERS);

    assertKeptAsUnread(ORDERS);
  }

  @Test
  void aForbiddenTableIsKeptAsUnread() {
    target.refuseReads(ORDERS, TargetException.Reason.FORBIDDEN);

    assertKeptAsUnread(ORDERS);
  }

  @Test
  void theTablesOfAForbiddenSchemaAreKeptAsUnread() {
    target.refuseReads(ORDERS.parent().as(ObjectKind.LISTING), TargetException.Reason.FORBIDDEN);

    assertKeptAsUnread(ORDERS.parent());
  }

  @Test
  void aPullOfOneSchemaForgetsNothingOutsideIt() {
    target.drop(ORDERS);
    target.drop(STAFF);

    pull("people");

    assertThat(stored(ObservationKind.TABLES)).containsExactly("customer", "orders");
  }

  @Test
  void aTableThatIsNowExcludedIsForgotten() {
    configure("test", "exclude: [main.sales.orders]");

    pull();

    assertThat(stored(ObservationKind.TABLES)).containsExactly("customer", "staff");
  }

  @Test
  void aReadThatFailsEndsThePullAndStoresNothing() {
    Instant earlier = now();
    target.drop(ORDERS);
    target.refuseReads(STAFF, TargetException.Reason.FAILED);

    assertThatThrownBy(this::pull).isInstanceOf(TargetException.class);

    assertThat(stored(ObservationKind.TABLES)).contains("orders");
    assertThat(store.savedAt()).isEqualTo(earlier);
  }

  @Test
  void aMistypedSchemaIsRefused() {
    assertThatThrownBy(() -> pull("salse"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'sales'");
  }

  private void assertKeptAsUnread(ObjectId place) {
    PullResult result = pull();

    assertThat(result.outcome()).isEqualTo(RunOutcome.UNKNOWN);
    assertThat(result.unread()).extracting(CoverageGap::place).containsOnly(place);
    assertThat(result.forgotten()).isEmpty();
    assertThat(stored(ObservationKind.TAGS)).containsExactly("orders");
  }

  private PullResult pull(String... schemas) {
    TargetSession session = session(TargetScope.Purpose.PULL, false);
    PullScope scope = new PullScope(
        List.of(),
        "main"::equals,
        List.of(schemas),
        session.scope().exclusions(),
        Set.of(ObservationKind.values()),
        SystemTags.DEFAULT,
        LocalDate.EPOCH);
    return Pull.run(session, scope, store, nextHour());
  }
}
