package dev.kiri.executor.adopt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Column;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DbtAdoptionTest extends DbtScenario {
  private static final String LEADS = "model.shop.leads";

  @Test
  void describesWhatIsInTheTargetsCatalogByItsRelation() {
    node("source.shop.till.sales", "schema: 'till', identifier: 'receipts'");
    node("source.shop.lake.clicks", "schema: 'delta', identifier: '`s3://lake/clicks`'");
    node("source.shop.web.events", "identifier: 'events_*'");
    node("source.shop.meta.tables", "schema: 'information_schema'");
    node(LEADS, "alias: 'all_leads', config: {materialized: 'materialized_view'}");
    node("model.shop.orders.v2", "name: 'orders', alias: 'orders_v2', schema: 'marts'");
    node("seed.shop.countries", "");
    node("snapshot.shop.history", "config: {materialized: 'snapshot'}");
    node("source.shop.crm.people", "database: 'raw', schema: 'crm', identifier: '\"a.b\"'");
    node("model.finance.ledger", "original_file_path: ''");
    node("model.shop.off", "config: {enabled: false}");
    node("model.shop.inlined", "config: {materialized: 'ephemeral'}");
    node("test.shop.unique_leads", "");

    assertThat(adopt().sources()).isEqualTo(6);

    assertThat(describedTables())
        .containsExactlyInAnyOrder(
            "main.till.receipts",
            "main.sales.all_leads",
            "main.marts.orders_v2",
            "main.sales.countries",
            "main.sales.history");
    assertThat(contract(LEADS).header().kind()).isEqualTo(AssetHeader.Kind.VIEW);
    assertThat(contract(LEADS).header().placement()).isEqualTo(Placement.UNSTATED);
    assertThat(contract("source.shop.crm.people").header().name()).isEqualTo("a.b");
    assertThat(warnings).isEmpty();
  }

  @Test
  void readsMarksFromMetaAndTagsWhereverDbtKeepsThem() throws IOException {
    node(LEADS, """
        meta: {pii_columns: ['phone'], value: 1}, tags: ['daily'],
        config: {meta: {sensitivity: 'Internal'}, tags: 'tier:1', databricks_tags: {team: 'crm'}},
        columns: {
          email: {meta: null, config: {meta: {pii_type: 'email', classification: 'restricted'}}},
          name: {tags: ['PII']},
          phone: {},
          town: {meta: {contains_pii: false}}}""");

    adopt();

    assertThat(spelt(contract(LEADS).tags())).containsExactly("daily=", "team=crm", "tier=1");
    assertThat(contract(LEADS).columns())
        .extracting(column -> column.classification().value() + " "
            + (column.pii() == null ? "-" : column.pii().categories()))
        .containsExactly("restricted [email]", "internal []", "internal []", "internal -");
    assertThat(text(LEADS)).containsOnlyOnce("value: false");
  }

  @Test
  void takesOwnersFromTheGroupAndOtherwiseFromMeta() {
    manifest.set("groups", json("""
        {a: {name: 'crm', owner: {name: 'CRM', email: ['b@x.org', 'a@x.org']}},
         b: {name: 'web', owner: {name: 'Web team', email: null}}}"""));
    node("model.shop.a", "group: 'crm', meta: {owner: 'other'}");
    node("model.shop.b", "config: {group: 'web'}");
    node("model.shop.c", "meta: {owner: '@ann'}");

    adopt();

    assertThat(Stream.of("a", "b", "c")
            .map(name -> contract("model.shop." + name).owner().value()))
        .containsExactly("a@x.org,b@x.org", "Web team", "@ann");
  }

  @Test
  void foldsFieldsAndOtherSpellingsIntoTheirColumn() throws IOException {
    node(LEADS, """
        constraints: [{type: 'primary_key', columns: ['id']}],
        columns: {
          id: {data_type: 'bigint', constraints: [{type: 'not_null'}]},
          ID: {description: 'The key.'},
          'address.city': {description: 'The town.', meta: {pii: true}},
          lines: {data_type: 'array<struct<sku:string>>'},
          'lines.sku': {description: 'The item.'},
          '`a.b`': {}}""");

    adopt();

    assertThat(contract(LEADS).columns())
        .extracting(Column::name)
        .containsExactly("id", "address", "lines", "a.b");
    assertThat(column(LEADS, "id").description().text()).isEqualTo("The key.");
    assertThat(text(LEADS)).contains("required: true", "primaryKey: true");
    assertThat(column(LEADS, "address").pii()).isNotNull();
    assertThat(column(LEADS, "address").fieldDescriptions()).containsOnlyKeys("city");
    assertThat(column(LEADS, "lines").fieldDescriptions()).containsOnlyKeys("element.sku");
  }

  @Test
  void leavesOutWhatAContractMustNotSayAndSaysSo() throws IOException {
    write("kiri.yml", Files.readString(root.resolve("kiri.yml")) + "tag_keys: {owner: team}\n");
    node(LEADS, """
        description: '', tags: ['kiri_layer:gold', ':x', 'team:other', 'api_token:abc123', 'kept'],
        meta: {owner: 'ann', classification: 'confidental'},
        columns: {
          a: {description: '{{ doc("a") }}'},
          b: {description: 'From postgres://app:hunter22@db/leads'}}""");

    assertThat(adopt().failed()).isZero();

    assertThat(text(LEADS)).doesNotContain("description", "confid", "abc123", "hunter22");
    assertThat(spelt(contract(LEADS).tags())).containsExactly("kept=");
    assertThat(warnings).hasSize(7).allMatch(warning -> warning.contains("left out"));
    assertThat(warnings.toString()).doesNotContain("abc123", "hunter22");
  }

  @Test
  void followsLineageThroughChainsAndDiamondsOfEphemeralModels() {
    String ephemeral = "config: {materialized: 'ephemeral'}";
    node("seed.shop.raw", "");
    node("model.shop.base", ephemeral, "seed.shop.raw", "model.shop.disabled");
    node("model.shop.left", ephemeral, "model.shop.base");
    node("model.shop.right", ephemeral, "model.shop.base");
    node(LEADS, "", "model.shop.left", "model.shop.right");

    adopt();

    assertThat(upstreamOf(LEADS)).containsExactly("seed.shop.raw");
  }

  @Test
  void tellsNamesakesApartInLineage() {
    String[] namesakes = {
      "model.shop.orders", "model.other.orders", "source.shop.eu.orders", "source.shop.us.orders"
    };
    node(namesakes[0], "");
    node(namesakes[1], "schema: 'web'");
    node(namesakes[2], "database: 'eu', schema: 'web'");
    node(namesakes[3], "database: 'us', schema: 'web'");
    node(LEADS, "", namesakes);

    adopt();

    assertThat(upstreamOf(LEADS)).containsExactlyInAnyOrder(namesakes);
  }

  @Test
  void nodesThatNameOneTableShareItsContractAndItsMarks() {
    node("seed.shop.people", "");
    node("source.shop.a.people", "identifier: 'PEOPLE', columns: {email: {tags: ['pii']}}");
    node("source.shop.a.visits", "schema: 'raw'");
    node("source.shop.b.visits", "schema: 'raw'");
    node(LEADS, "", "source.shop.a.people", "source.shop.a.visits", "source.shop.b.visits");

    adopt();

    assertThat(upstreamOf(LEADS))
        .containsExactlyInAnyOrder("seed.shop.people", "source.shop.a.visits");
    assertThat(column("seed.shop.people", "email").pii()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "'MAIN'", "'hive_metastore'"})
  void theMainDatabaseStandsForTheTargetsCatalog(String database) {
    node(LEADS, "database: " + database);

    adopt();

    assertThat(describedTables()).containsExactly("main.sales.leads");
    assertThat(warnings).hasSize(database.contains("hive") ? 1 : 0);
  }

  @Test
  void aModelInAnotherDatabaseGetsNoContractAndIsNamedInFull() throws IOException {
    node("model.shop.pay", "database: 'hr'");
    node(LEADS, "", "model.shop.pay");

    assertThat(adopt().failed()).isEqualTo(1);

    assertThat(warnings).singleElement().asString().contains("'hr' is outside");
    assertThat(describedTables()).containsExactly("main.sales.leads");
    assertThat(text(LEADS)).contains("hr.sales.pay");
    configure("test", "exclude: ['hr.*']");
    assertThat(adopt().failed()).isZero();
  }

  @Test
  void anExcludedSourceIsOnlyNamedInLineage() throws IOException {
    configure("test", "exclude: ['main.crm.*']");
    node("source.shop.crm.people", "schema: 'crm'");
    node(LEADS, "", "source.shop.crm.people");

    assertThat(adopt().sources()).isZero();

    assertThat(text(LEADS)).contains("main.crm.people");
  }

  @Test
  void narrowsToSchemasAndTablesAndRefusesANameThatMatchesNothing() {
    node(LEADS, "");
    node("model.shop.dim_day", "schema: 'marts'");
    node("model.shop.revenue", "schema: 'marts'");

    run(new AdoptScope("main", List.of("marts"), List.of("dim_*", "leads"), false), false, false);

    assertThat(describedTables()).containsExactly("main.marts.dim_day");
    assertThatThrownBy(
            () -> run(new AdoptScope(null, List.of("mrats"), List.of(), false), false, false))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'marts'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"marts", "dbt_alice_marts"})
  void aTargetThatWrapsSchemasGetsTheSameContractFromEitherManifest(String schema)
      throws IOException {
    wrapSchemas();
    node("source.shop.crm.people", "schema: 'crm'");
    node(LEADS, "schema: '%s'".formatted(schema), "source.shop.crm.people");

    adopt();

    assertThat(describedTables()).containsExactly("main.dbt_alice_marts.leads");
    assertThat(root.resolve("contracts/main/marts/leads.odcs.yaml"))
        .content()
        .doesNotContain("alice");
    assertThat(upstreamOf(LEADS)).containsExactly("source.shop.crm.people");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aModelInTheWrappersBarePrefixHasNoSchemaToState() throws IOException {
    wrapSchemas();
    node(LEADS, "schema: 'dbt_alice'");

    assertThat(adopt().failed()).isEqualTo(1);

    assertThat(warnings).singleElement().asString().contains("'dbt_alice' is outside");
  }

  private void wrapSchemas() throws IOException {
    write(
        "kiri.yml",
        Files.readString(root.resolve("kiri.yml"))
            .replace("schema: sales", "schema: 'dbt_alice_{schema}'"));
  }

  @Test
  void warnsOfADevelopersSchemaAndOfPersistedDocs() {
    node(LEADS, "schema: 'dbt_alice_sales', config: {persist_docs: {relation: true}}");

    adopt();

    assertThat(warnings.toString()).contains("one developer's", "persist_docs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "name: shop",
        "{\"metadata\": {\"dbt_schema_version\": \"dbt/catalog/v1.json\"}, \"nodes\": {}}",
        "{\"nodes\": {\"model.shop.a\": {\"schema\": \"s\", \"name\": \"a\"}}, \"macros\": {"
      })
  void writesNothingFromWhatIsNoWholeManifest(String text) {
    write("bad.json", text);

    assertThatThrownBy(() -> adoption(new WorkingTree(project(), false, null), warnings::add)
            .run(root.resolve("bad.json"), "bad.json", ALL, false))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("bad.json is no");

    assertThat(assets().all()).isEmpty();
  }
}
