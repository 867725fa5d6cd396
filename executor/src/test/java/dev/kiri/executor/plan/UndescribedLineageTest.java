package dev.kiri.executor.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.planner.Key;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndescribedLineageTest extends EngineScenario {
  private static final String ACCOUNTS = "raw.crm.accounts";

  @Test
  void startsTableAndColumnEdgesAtTheRealTable() {
    describe(
        "orders",
        "properties: [{name: id, customProperties: {kiri.lineage.from_columns: ['raw_{env}.crm.accounts.a', 'raw_test.`crm`.accounts#b']}}]");
    push();

    assertThat(lineage())
        .containsOnly(
            Map.entry(Key.lineage(null, "raw_test.crm.accounts"), "raw_test.crm.accounts"),
            Map.entry(Key.lineage("id", "raw_test.crm.accounts"), "a,b"));
    assertThat(target.holds(ObjectId.ofTable("raw_test", "crm", "accounts"))).isFalse();
  }

  @Test
  void aNameOnAnotherTargetStillMeansTheDescribedTable() {
    write("kiri.yml", """
        name: shop
        default_target: test
        targets:
          test: {type: fake, host: "http://127.0.0.1", catalog: main, schema: sales}
          prod: {type: fake, host: "http://127.0.0.1", catalog: prod, schema: sales}
        """);
    feedOrdersFrom("prod.sales.customer, raw.crm.customer");

    assertThat(lineage())
        .containsOnlyKeys(
            Key.lineage(null, "main.sales.customer"), Key.lineage(null, "raw.crm.customer"));
  }

  @Test
  void keepsTheEdgeThroughAPruneWhileItIsNamed() {
    feedOrdersFrom("main.sales.customer, " + ACCOUNTS);
    deleteContract("customer");
    apply(planPrune(), true);
    assertThat(lineage())
        .containsOnlyKeys(Key.lineage(null, "main.sales.customer"), Key.lineage(null, ACCOUNTS));

    feedOrdersFrom(ACCOUNTS);
    assertThat(lineage()).containsOnlyKeys(Key.lineage(null, ACCOUNTS));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "crm.accounts",
        "a.b.c.d",
        "orders.csv.gz",
        "orders.2024.csv",
        "'s3://a.b.c'",
        "'raw_{nev}.crm.accounts'",
        "'kiri:asset:table:a.b.c'"
      })
  void takesNoOtherNameForATable(String name) {
    feedOrdersFrom(name);

    assertThat(lineage()).isEmpty();
  }

  private void feedOrdersFrom(String names) {
    describe("orders", "customProperties: {kiri.lineage.upstream: [%s]}".formatted(names));
    push();
  }

  private Map<Key, String> lineage() {
    Map<Key, String> values = new HashMap<>(target.values(ORDERS));
    values.keySet().removeIf(key -> !key.isLineage());
    return values;
  }
}
