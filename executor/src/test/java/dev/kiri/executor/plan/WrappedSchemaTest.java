package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.PullContext;
import dev.kiri.executor.live.PullScope;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.SystemTags;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WrappedSchemaTest extends EngineScenario {
  private static final ObjectId ALICES = ObjectId.ofTable("main", "dbt_alice_sales", "customer");
  private static final String IN_SALES = "customProperties: {kiri.target_schema: sales}";

  @BeforeEach
  void workAsAlice() {
    deleteContract("orders");
    describe("customer", IN_SALES);
    target.create(ALICES, Map.of("id", "string"));
    useSchema("dbt_alice_{schema}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "schema: [{name: customer, customProperties: {kiri.target_schema: main.sales}}]",
        "schema: [{name: c, physicalName: sales.customer}]",
        "servers: [{server: s, type: fake, schema: sales}], schema: [{name: customer}]"
      })
  void wrapsTheSchemaWhateverGivesIt(String keys) {
    write(
        "contracts/customer.yaml", "{apiVersion: v3.1.0, kind: DataContract, %s}".formatted(keys));

    assertThat(selected(Filter.NONE)).containsExactly(ALICES);
  }

  @Test
  void wrapsASchemaAndLeavesTheSharedCatalog() {
    describe("sales", "physicalType: schema");
    describe("main", "physicalType: catalog");

    assertThat(selected(Filter.NONE)).containsExactlyInAnyOrder(ALICES, ALICES.parent());
  }

  @Test
  void fallsBackOnTheLayerAndOtherwiseSaysWhatIsMissing() {
    describe("customer", "customProperties: {kiri.layer: gold}");
    assertThat(selected(Filter.NONE))
        .containsExactly(ObjectId.ofTable("main", "dbt_alice_gold", "customer"));

    describe("customer", "description: Nowhere.");
    assertThatThrownBy(this::plan)
        .hasMessageContaining("nothing says which schema holds 'customer'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"customer", "sales.customer", "main.dbt_alice_sales.customer"})
  void aReferenceMayUseEitherSchema(String reference) {
    assertThat(selected(only(reference))).containsExactly(ALICES);
  }

  @Test
  void prunesOnlyItsOwnSchemasThoughOthersCarryTheSameMark() {
    for (String schema : List.of("sales", "dbt_bob_sales", "dbt_alice_b_sales", "dbt_alice_hr")) {
      target.create(ObjectId.ofTable("main", schema, "in_" + schema), Map.of("id", "string"));
      describe("other", "physicalName: %s.in_%s".formatted(schema, schema));
      useSchema("{schema}");
      assertThat(apply(plan(only("in_" + schema), false, null), true).outcome())
          .isEqualTo(RunOutcome.PASSED);
    }
    deleteContract("other");
    useSchema("dbt_alice_{schema}");

    assertThat(unresolved(plan())).containsExactly("extra in_dbt_alice_hr");
  }

  @Test
  void refusesToUndoAnotherDevelopersPush() {
    push();
    useSchema("dbt_bob_{schema}");
    PlanFile receipt = closeLater(PlanFile.read(receiptFile(), "receipt"));

    assertThatThrownBy(() -> Undo.plan(session(TargetScope.Purpose.WRITE, false), receipt))
        .hasMessageContaining("dbt_alice_sales");
  }

  @Test
  void aPullKeepsFlowsIntoItsSchemasWhereverTheyStart() {
    List<Observed> kept = new ArrayList<>();
    PullScope scope = new PullScope(
        List.of(),
        catalog -> true,
        List.of(),
        session(TargetScope.Purpose.PULL, false).scope().exclusions(),
        Set.of(ObservationKind.LINEAGE),
        SystemTags.DEFAULT,
        LocalDate.EPOCH);
    PullContext pull = new PullContext(scope, target.lacks(), Runnable::run, kept::add);
    Observed.Flow intoAlices = new Observed.Flow(ORDERS, null, ALICES, null);

    pull.found(intoAlices);
    pull.found(new Observed.Flow(ORDERS, null, CUSTOMER, null));

    assertThat(kept).containsExactly(intoAlices);
  }

  private Set<ObjectId> selected(Filter filter) {
    return session(TargetScope.Purpose.READ, false).select(assets(), filter).ids();
  }

  private void useSchema(String template) {
    write("kiri.yml", """
        name: shop
        targets:
          test: {type: fake, host: "http://127.0.0.1", catalog: main, schema: "%s"}
        """.formatted(template));
  }
}
