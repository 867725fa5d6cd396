package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Key;
import dev.kiri.planner.PlanCounts;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruneRulesTest extends EngineScenario {
  private static final String CRM = "kiri:asset:source:crm";
  private static final Key FROM_CRM = Key.lineage(null, CRM);
  private static final ObjectId SOURCE = ObjectId.ROOT.child(ObjectKind.SOURCE, "kiri_source_crm");

  @Test
  void onlyAPruneReleasesATableAndItTakesTheMarkLastAndLeavesTheComment() {
    push();
    deleteContract("orders");
    assertThat(plan().counts().calls()).isZero();

    apply(planPrune(), true);

    assertThat(target.takeSent()).endsWith("orders tag:kiri_project");
    assertThat(target.values(ORDERS)).containsOnlyKeys(COMMENT);
  }

  @Test
  void aTableThatIsUnmarkedAnothersOrExcludedIsNotPruned() {
    Map.of("theirs", "mall@test", "excluded", MARK).forEach((name, mark) -> {
      target.create(table(name), Map.of());
      target.set(table(name), Key.MARK, mark);
    });
    target.create(table("unmarked"), Map.of());
    target.set(table("unmarked"), TIER, "gold");
    configure("test", "exclude: [main.sales.excluded]");
    push();

    assertThat(planPrune().objects()).isEmpty();
  }

  @Test
  void aTableKeepsItsTagsUntilWhatMayBeItsNewNameExists() {
    String keys = "description: Declared., tags: ['tier=gold'], properties: [{name: id}]";
    describe("orders", keys);
    push();
    deleteContract("orders");
    describe("purchases", keys);

    apply(planPrune(), true);
    assertThat(target.values(ORDERS)).containsKeys(Key.MARK, TIER);

    target.create(table("purchases"), Map.of("id", "string"));
    apply(planPrune(), true);
    assertThat(target.values(ORDERS)).doesNotContainKeys(Key.MARK, TIER);
  }

  @ParameterizedTest
  @CsvSource({
    "other, Something else., ledger, false",
    "archive, Something else., ledger, true",
    "other, Old orders., ledger, true",
    "other, Something else., receipts, true"
  })
  void aMissingSchemaHoldsBackThePruneOnlyOfOneThatItResembles(
      String id, String description, String table, boolean held) {
    ObjectId archive = ObjectId.ofSchema("main", "archive");
    String contract =
        "{apiVersion: v3.1.0, kind: DataContract, id: %s, status: draft, schema: [{name: %s, physicalType: schema, description: %s}]}";
    target.create(archive, Map.of());
    target.create(archive.child(ObjectKind.TABLE, "receipts"), Map.of());
    write("contracts/schema.yaml", contract.formatted("archive", "archive", "Old orders."));
    push();
    write("contracts/schema.yaml", contract.formatted(id, "future", description));
    describe(table, "draft", "physicalName: future." + table);

    apply(planPrune(), true);

    assertThat(target.values(archive).containsKey(Key.MARK)).isEqualTo(held);
  }

  @ParameterizedTest
  @CsvSource({"5, 2, 0", "6, 11, 6", "6, 12, 0"})
  void releasingMoreThanFiveTablesIsRiskyUnlessTwiceAsManyStay(
      int released, int staying, int risky) {
    List<String> names =
        IntStream.range(2, released + staying).mapToObj(number -> "t" + number).toList();
    for (String name : names) {
      target.create(table(name), Map.of());
      describe(name, "description: Declared.");
    }
    push();
    names.subList(0, released).forEach(this::deleteContract);

    PlanCounts counts = planPrune().counts();

    assertThat(counts.written()).isEqualTo(released);
    assertThat(counts.riskyNow()).isEqualTo(risky);
  }

  @Test
  void aProjectWithoutContractsIsPrunedOnlyIfOneIsRetired() {
    push();
    deleteContract("orders");
    deleteContract("customer");
    assertThatThrownBy(this::planPrune)
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("no contracts");

    describe("orders", "retired", "description: Declared.");

    assertThat(planPrune().counts().written()).isEqualTo(2);
  }

  @Test
  void lineageThatOutlivedItsTableIsExtraUntilPruned() {
    ObjectId lineage = table("dropped").as(ObjectKind.LINEAGE);
    push();
    target.create(lineage, Map.of());
    target.set(lineage, Key.lineage(null, ORDERS.toString()), ORDERS.toString());
    assertThat(unresolved(plan())).containsExactly("extra dropped");

    apply(planPrune(), false);

    assertThat(target.holds(lineage)).isFalse();
  }

  @Test
  void aSourceStaysWhileAContractDescribesIt() {
    feedOrdersFromASource();

    assertThat(planPrune().objects()).isEmpty();
  }

  @Test
  void aSourceGoesAfterItsEdges() {
    feedOrdersFromASource();
    deleteContract("crm");

    apply(planPrune(), false);

    assertThat(target.takeSent())
        .containsExactly("orders lineage:" + CRM, "kiri_source_crm lineage:" + CRM);
    assertThat(target.holds(SOURCE)).isFalse();
  }

  @Test
  void aSourceStaysIfOneOfItsEdgesCouldNotBeRemoved() {
    feedOrdersFromASource();
    deleteContract("crm");
    target.refuseCalls(Key::isLineage, TargetException.Reason.FAILED);

    apply(planPrune(), false);

    assertThat(target.takeSent()).containsExactly("orders lineage:" + CRM);
  }

  @Test
  void aSourceStaysIfItFeedsATableThatTheTargetExcludes() {
    feedOrdersFromASource();
    deleteContract("crm");
    configure("test", "exclude: [main.sales.orders]");

    Plan plan = planPrune();

    assertThat(plan.counts().calls()).isZero();
    assertThat(unresolved(plan)).containsExactly("extra kiri_source_crm");
  }

  private void feedOrdersFromASource() {
    describe("crm", "customProperties: [{property: kiri.layer, value: source}]");
    describe("orders", "customProperties: [{property: kiri.lineage.upstream, value: [crm]}]");
    push();
    target.create(SOURCE, Map.of());
    target.set(SOURCE, FROM_CRM, target.values(ORDERS).get(FROM_CRM));
  }
}
