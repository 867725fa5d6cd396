package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Contracts that serve several developers, beside tables that other teams own. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class EnvironmentsTest extends TargetScenario {
  @Test
  void aDeveloperAdoptsAndPushesHerOwnSchemaAndTheSameFilesFitProduction() {
    SeedTableName source = inSchema("dbt_alice_bronze", "orders");
    SeedTableName fed = inSchema("dbt_alice_gold", "revenue");
    catalog.createTable(
        source,
        List.of(SeedColumn.of("buyer", "string"), SeedColumn.of("amount", "decimal(10,2)")));
    catalog.createTable(fed, List.of(SeedColumn.of("total", "double")));
    project.pushHandingOver().exits(0);
    List<String> production = annotations();
    String settings = project.read("kiri.yml");
    project.addTargetKey("schema: '%s'".formatted(catalog.schema("dbt_alice_{schema}")));
    project.delete(CUSTOMER);
    project.replace(REVENUE, "[customer, orders]", "[orders]");

    project.push("--prune").exits(0);

    assertThat(annotations()).isEqualTo(production);
    assertThat(catalog.upstream(Spot.of(fed))).containsExactly(source.toString());
    assertInStep();
    project.kiri("doctor").exits(0);
    project.kiri("catalog pull").exits(0);
    assertThat(project.kiri("catalog impact", "bronze.orders").exits(0).out())
        .contains(fed.toString())
        .doesNotContain(revenue.toString());

    project.delete("contracts");
    project.adopt(catalog, "--schema", "gold").exits(2);
    project.adopt(catalog).exits(0);
    assertThat(project.filesUnder("contracts"))
        .hasSize(2)
        .noneMatch(text -> text.contains("alice"));
    assertInStep();
    project.write("kiri.yml", settings.replace("{layer}", "{schema}"));
    assertThat(project.verify("--urn", "orders").exits(0).findings()).isEmpty();
    assertThat(project.plan("--urn", "revenue").exits(0).changeLines())
        .containsExactly("revenue lineage:" + customer);
  }

  @Test
  void lineageStartsAtAnotherTeamsTableAndCarriesItsPii() {
    SeedTableName accounts = inSchema("crm_test", "accounts");
    catalog.createTable(accounts, List.of(SeedColumn.of("mail", "string")));
    catalog.setTag(Spot.of(accounts, "mail"), "pii", "true");
    Map<String, String> theirs = catalog.tagsWithLedger(Spot.of(accounts));
    project.pushHandingOver().exits(0);
    new Repository(project);
    project.replace(
        REVENUE,
        "physicalType: double",
        "physicalType: double, customProperties: {kiri.lineage.from_columns: ['%s.mail']}"
            .formatted(accounts.toString().replace("crm_test", "crm_{env}")));

    project.kiri("catalog import --strict").exits(0);
    assertThat(project.plan("--offline").exits(0).out()).contains(accounts.toString());
    project.pushWithReceipt("--changed-since", "main");

    assertThat(catalog.upstream(Spot.of(revenue))).contains(accounts.toString());
    assertThat(catalog.upstream(Spot.of(revenue, "total"))).containsExactly(accounts + ".mail");
    assertThat(catalog.tagsWithLedger(Spot.of(accounts))).isEqualTo(theirs);
    assertInStep();
    assertThat(project.kiri("catalog show revenue#total").exits(0).out())
        .contains(accounts + "#mail");
    project.kiri("catalog pull").exits(0);
    assertThat(project.kiri("graph check").out())
        .contains("receives PII from " + accounts + "#mail");

    project.undo("--no-dry-run").exits(0);
    assertThat(catalog.upstream(Spot.of(revenue))).doesNotContain(accounts.toString());

    project.replace(
        REVENUE,
        "[customer, orders]",
        "[customer, orders, %s]".formatted(inSchema("crm_test", "absent")));
    project.push().exits(target == TargetUnderTest.DATABRICKS ? 1 : 0);
    assertThat(catalog.upstream(Spot.of(revenue))).contains(accounts.toString());
  }

  private SeedTableName inSchema(String schema, String table) {
    return new SeedTableName(catalog.name(), catalog.schema(schema), table);
  }
}
