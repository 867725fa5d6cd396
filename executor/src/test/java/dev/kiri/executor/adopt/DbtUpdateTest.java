package dev.kiri.executor.adopt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Column;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DbtUpdateTest extends DbtScenario {
  private static final String LEADS = "model.shop.leads";

  @Test
  void refreshesWhatDbtStatesInAHandWrittenContractAndKeepsTheRest() throws IOException {
    write("contracts/mine.yaml", """
        apiVersion: v3.1.0
        kind: DataContract
        team: {name: growth} # ask Ann
        schema:
          - name: Leads
            description: Old.
            tags: ["tier:2", mine]
            customProperties:
              - {property: kiri.localization.descriptions, value: {sv: Gammal.}}
              - {property: kiri.lineage.upstream, value: [other.crm.export]}
            properties:
              - {name: ID, physicalType: int, description: Mine.}
              - {name: email, classification: restricted, tags: ["pii:contact"]}
              - {name: extra}
        """);
    node("seed.shop.raw", "");
    node(LEADS, """
        description: 'New.', tags: ['tier:1'],
        columns: {
          id: {data_type: 'bigint', description: ''},
          a: {description: 'First.', meta: {pii: false}},
          b: {tags: ['pii']},
          email: {meta: {pii: 'email'}},
          'extra.city': {description: 'The town.'}}""", "seed.shop.raw");

    assertThat(adopt().updated()).isZero();
    assertThat(update().updated()).isEqualTo(1);

    assertThat(warnings).isEmpty();
    assertThat(text("Leads")).contains("team: {name: growth} # ask Ann", "other.crm.export");
    Asset leads = contract("Leads");
    assertThat(leads.description().comment()).isEqualTo("New.\n\n[sv] Gammal.");
    assertThat(spelt(leads.tags())).containsExactly("mine=", "tier=1");
    assertThat(leads.columns())
        .extracting(Column::name)
        .containsExactly("ID", "a", "b", "email", "extra");
    assertThat(column("Leads", "id").physicalType()).isEqualTo("bigint");
    assertThat(column("Leads", "id").description().text()).isEqualTo("Mine.");
    assertThat(column("Leads", "email").classification().value()).isEqualTo("restricted");
    assertThat(column("Leads", "email").pii().categories()).containsExactly("contact", "email");
    assertThat(column("Leads", "extra").fieldDescriptions()).containsOnlyKeys("city");
    assertThat(upstreamOf("Leads")).containsExactly("seed.shop.raw");
  }

  @Test
  void holdsBackALowerClassAndADenialUntilAcceptedAndMakesTheRest() {
    node(LEADS, "columns: {a: {meta: {classification: 'restricted'}}, b: {meta: {pii: true}}}");
    adopt();
    node(
        LEADS,
        "description: 'New.', columns: {a: {meta: {classification: 'public'}}, b: {meta: {pii: false}}}");

    assertThat(update().heldBack()).isEqualTo(2);
    assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("is not updated"));
    assertThat(contract(LEADS).description()).isNotNull();
    assertThat(column(LEADS, "b").pii()).isNotNull();

    assertThat(run(ALL, true, true).heldBack()).isZero();
    assertThat(column(LEADS, "a").classification().value()).isEqualTo("public");
    assertThat(column(LEADS, "b").pii()).isNull();
  }

  @Test
  void raisesMarksThatDbtRaises() {
    node(
        LEADS,
        "meta: {classification: 'public'}, columns: {a: {meta: {pii: false}}, b: {tags: ['non-pii']}}");
    adopt();
    node(
        LEADS,
        "meta: {classification: 'internal', owner: 'ann'}, columns: {a: {meta: {pii: true}}, b: {tags: ['pii']}}");

    assertThat(update().heldBack()).isZero();

    assertThat(contract(LEADS).owner().value()).isEqualTo("ann");
    assertThat(contract(LEADS).columns())
        .allMatch(
            column -> column.pii() != null && column.classification().value().equals("internal"));
  }

  @Test
  void keepsWhatDbtFallsSilentOn() throws IOException {
    node(LEADS, "description: 'Old.', tags: ['daily'], meta: {pii: true}, columns: {a: {}}");
    adopt();
    String before = text(LEADS);
    node(LEADS, "");

    assertThat(update().heldBack()).isZero();

    assertThat(text(LEADS)).isEqualTo(before);
  }

  @Test
  void followsChangedLineageAndNamesAContractThatDbtNoLongerHas() {
    node("model.shop.kept", "");
    node("model.shop.gone", "");
    node(LEADS, "", "model.shop.kept", "model.shop.gone");
    adopt();
    manifest.withObjectProperty("nodes").remove("model.shop.gone");
    node("model.shop.added", "");
    node(LEADS, "", "model.shop.added");

    assertThat(update().tables()).isEqualTo(1);

    assertThat(upstreamOf(LEADS)).containsExactly("model.shop.added");
    assertThat(describedTables()).contains("main.sales.gone");
    assertThat(warnings).singleElement().asString().contains("'gone'");
  }

  @Test
  void aNewNamesakeWaitsForTheUpdateThatRespellsOlderLineage() {
    node(LEADS, "");
    adopt();
    describe("report", "customProperties: {kiri.lineage.upstream: [leads]}");
    node("source.shop.crm.leads", "schema: 'crm'");

    assertThat(adopt().failed()).isEqualTo(1);
    assertThat(warnings).singleElement().asString().contains("ambiguous", "update the contracts");

    assertThat(update().sources()).isEqualTo(1);
    assertThat(upstreamOf("report")).containsExactly(LEADS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "customProperties: {kiri.source_urn: leads}",
        "properties: [{name: a, transformSourceObjects: [leads]}]"
      })
  void aNewNamesakeIsNotAdoptedWhereOlderLineageCannotBeRespelt(String lineage) {
    node(LEADS, "");
    adopt();
    describe("report", lineage);
    node("source.shop.crm.leads", "schema: 'crm'");

    assertThat(update().failed()).isEqualTo(1);

    assertThat(upstreamOf("report")).containsExactly(LEADS);
  }

  @Test
  void aManifestOfAnotherEnvironmentUpdatesTheSameContracts() {
    node(LEADS, "schema: 'marts'");
    node("source.shop.crm.people", "database: 'raw'");
    node("source.shop.web.visits", "schema: 'web'");
    adopt();
    node(LEADS, "database: 'ci', schema: 'pr_7_marts', description: 'New.'");
    node("model.shop.added", "database: 'ci', schema: 'pr_7_marts'");
    node("source.shop.crm.people", "database: 'raw_dev'");
    node("source.shop.web.visits", "schema: 'web_sample'");

    assertThat(update().sources()).isZero();

    assertThat(describedTables())
        .containsExactlyInAnyOrder("main.marts.leads", "main.marts.added", "main.web.visits");
    assertThat(contract(LEADS).description()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"source.shop.crm.people", "written.by.hand"})
  void aSourceThatIsPutInTheSourceLayerStaysThere(String id) throws IOException {
    node("source.shop.crm.people", "schema: 'crm'");
    node("source.shop.web.people", "schema: 'web'");
    node(LEADS, "", "source.shop.crm.people");
    adopt();
    write(
        "contracts/main/crm/people.odcs.yaml",
        text("source.shop.crm.people")
            .replace("source.shop.crm.people", id)
            .replace(
                "\nschema:",
                "\ncustomProperties: [{property: kiri.layer, value: source}]\nschema:"));
    node("source.shop.crm.people", "schema: 'crm', description: 'New.'");

    assertThat(update().sources()).isZero();

    assertThat(describedTables()).containsExactlyInAnyOrder("main.sales.leads", "main.web.people");
    assertThat(contract(id).description().text()).isEqualTo("New.");
    assertThat(upstreamOf(LEADS)).containsExactly(id);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aSourceThatTheProjectGovernsKeepsItsContractAndItsLineage() {
    describe("people", "customProperties: {kiri.lineage.upstream: [leads]}");
    node(LEADS, "");
    node("source.shop.crm.people", "description: 'From dbt.'");

    assertThat(update().sources()).isZero();

    assertThat(contract("people").description().text()).isEqualTo("From dbt.");
    assertThat(upstreamOf("people")).containsExactly(LEADS);
  }
}
