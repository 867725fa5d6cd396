package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a push does once governed tables' contracts are edited or deleted. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#withAnyRealWorkspace")
class ContractEditsTest extends TargetScenario {
  @BeforeEach
  void pushAndCheckOutAfresh() {
    project.pushHandingOver().exits(0);
    project.forgetLocalState();
  }

  @Test
  void removesADroppedTagAndLeavesAForeignOne() {
    catalog.setForeignTag(customer, "legal_hold", "true");
    project.replace(CUSTOMER, "[\"tier:gold\"]", "[]");
    project.replace(CUSTOMER, "[\"mask=email\"]", "[]");

    project.push("--accept-risk").exits(0);

    assertThat(catalog.tags(Spot.of(customer)))
        .doesNotContainKey("tier")
        .containsKey("kiri_project");
    assertThat(catalog.tags(email)).doesNotContainKey("mask");
    assertThat(catalog.foreignTag(customer, "legal_hold")).contains("true");
  }

  @Test
  void assignsTheNewTagBeforeRemovingTheOld() {
    project.replace(CUSTOMER, "tier:gold", "rank:gold");

    assertThat(project.plan().exits(0).recordsFor(customer))
        .extracting(call -> call.path("kind").asText())
        .startsWith("tag.assign")
        .contains("tag.remove");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(delimiter = '|', textBlock = """
        dropping PII      | - {property: kiri.pii.categories, value: [identity, contact]} | ''                     | tag:kiri_is_pii
        lowering a class  | classification: confidential                                  | classification: public | tag:kiri_classification
        dropping a class  | - {property: kiri.classification, value: internal}            | ''                     | tag:kiri_classification
        removing a tag    | ["mask=email"]                                                | []                     | tag:mask
        """)
  void refusesToLoosenUnlessTheRiskIsAccepted(
      String edit, String old, String replacement, String field) {
    project.replace(CUSTOMER, old, replacement);
    project.replace(ORDERS, "With VAT.", "A harmless change, held back with the rest.");

    assertThat(project.plan().exits(0).changes())
        .as(edit)
        .filteredOn(change -> change.path("field").asText().equals(field))
        .extracting(change -> change.path("risk").asText())
        .containsOnly("loosens");
    assertSendsNoWrite(() -> project.push().exits(4));

    project.push("--accept-risk").exits(0);
    assertInStep();
  }

  @Test
  void tightensAndUpdatesWithoutAsking() {
    project.replace(CUSTOMER, "classification: confidential", "classification: Restricted");
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    project.replace(CUSTOMER, "- {property: kiri.review_state, value: approved}", "");

    project.push().exits(0);

    assertThat(catalog.tags(email))
        .containsEntry("kiri_classification", "restricted")
        .doesNotContainKey("kiri_review_state");
    assertThat(catalog.comment(email)).isEqualTo(pushed("Where invoices go."));
  }

  @Test
  void leavesACommentWhoseDescriptionIsOmitted() {
    assumeComments();
    project.replace(CUSTOMER, "description: Where receipts go.", "");
    project.replace(ORDERS, "description: Orders as received.", "");

    assertInStep();
    assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
  }

  @Test
  void clearsACommentWhoseDescriptionIsEmpty() {
    assumeComments();
    project.replace(CUSTOMER, "Where receipts go.", "\"\"");
    project.replace(ORDERS, "Orders as received.", "\"\"");

    project.push().exits(0);

    assertThat(catalog.comment(email)).isEmpty();
    assertThat(catalog.comment(Spot.of(orders))).isEmpty();
    assertInStep();
  }

  @Test
  void neverClearsAnOwner() {
    project.replace(CUSTOMER, "- {property: kiri.principal, value: " + principal + "}", "");

    assertInStep();
    assertThat(catalog.owner(customer)).contains(principal);
  }

  @Test
  void removesLineageThatIsNoLongerDeclared() {
    project.replace(REVENUE, "[customer, orders]", "[customer]");
    project.replace(
        CUSTOMER,
        "- {property: kiri.lineage.from_columns, value: [\"kiri:asset:bronze:orders#buyer\"]}",
        "");

    project.push().exits(0);

    assertThat(catalog.upstream(Spot.of(revenue))).containsExactly(customer.toString());
    assertThat(catalog.upstream(email)).isEmpty();
    assertInStep();
  }

  @Test
  void keepsATableWithoutAContractUntilItIsPruned() {
    catalog.setForeignTag(revenue, "legal_hold", "true");
    project.delete(REVENUE);

    assertThat(project.verify().exits(1).findingsByTable()).contains("extra revenue");
    assertSendsNoWrite(() -> project.push().exits(0));

    project.push("--prune").exits(0);
    assertThat(catalog.tags(Spot.of(revenue)))
        .doesNotContainKeys("kiri_project", "kiri_layer", "kiri_contract");
    assertThat(catalog.upstream(Spot.of(revenue))).isEmpty();
    assertThat(catalog.foreignTag(revenue, "legal_hold")).contains("true");
    assertInStep();
  }

  @Test
  void countsARetiredContractAsDeleted() {
    project.replace(REVENUE, "status: active", "status: retired");

    assertThat(project.verify().exits(1).findingsByTable()).containsExactly("extra revenue");
  }

  @Test
  void pruningPiiIsARiskAndTheMarkGoesLast() {
    project.replace(REVENUE, "[customer, orders]", "[orders]");
    project.delete(CUSTOMER);

    List<JsonNode> calls = project.plan("--prune").exits(0).recordsFor(customer);
    assertThat(calls.get(calls.size() - 1).path("changes").findValuesAsText("field"))
        .contains("tag:kiri_project");
    assertSendsNoWrite(() -> project.push("--prune").exits(4));

    project.push("--prune", "--accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(customer))).isEmpty();
    assertThat(catalog.tags(email)).isEmpty();
    assertThat(catalog.owner(customer)).contains(principal);
  }

  @Test
  void keepsTheTagsOfAnOmittedColumnUntilItIsPruned() {
    Spot country = Spot.of(customer, "country");
    project.replace(CUSTOMER, "- {name: country, physicalType: string}", "");

    assertThat(project.verify().exits(1).findingLines())
        .singleElement()
        .asString()
        .startsWith("schema customer#country");
    assertSendsNoWrite(() -> project.push("--accept-risk").exits(0));

    project.push("--prune", "--accept-risk").exits(0);
    assertThat(catalog.tags(country)).isEmpty();
    assertThat(catalog.shape(customer)).hasSize(4);
  }

  @Test
  void leavesAnotherProjectsTablesUnlessToldToTakeThemOver() {
    project.replace("kiri.yml", "name: shop", "name: store");

    assertSendsNoWrite(() -> {
      assertThat(project.plan().exits(1).err()).contains(MARK);
      project.push("--prune", "--accept-risk").exits(1);
      project.push("--take-over", "another@test").exits(1);
      project.verify().exits(1);
    });

    project.push("--take-over", MARK).exits(0);
    assertThat(catalog.tags(Spot.of(customer))).containsEntry("kiri_project", "store@test");
    assertInStep();
  }

  @Test
  void neitherReportsNorPrunesTablesThatAreNotItsOwn() {
    SeedTableName unmarked = new SeedTableName(catalog.name(), revenue.schema(), "unmarked");
    catalog.createTable(unmarked, List.of(ID));
    catalog.setTag(Spot.of(unmarked), "kiri_layer", "gold");
    catalog.setTag(Spot.of(revenue), "kiri_project", "shop@production");
    project.delete(REVENUE);

    assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(0));
    assertInStep();
  }
}
