package dev.kiri.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What push and verify do on every target. A subclass supplies the catalog. */
abstract class TargetBehaviour extends ShopScenario {
  @Nested
  class Pushing {
    @Test
    void writesEveryAnnotation() {
      project.push().exits(0);

      assertThat(catalog.comment(Spot.of(customer)))
          .isEqualTo(pushed(
              "One row per customer.\n\n[de] Eine Zeile je Kunde.\n\n[sv] En rad per köpare."));
      assertThat(catalog.comment(email)).isEqualTo(pushed("Where receipts go."));
      assertThat(catalog.tags(Spot.of(customer)))
          .containsOnly(
              entry("kiri_project", MARK),
              entry("kiri_layer", "silver"),
              entry("kiri_classification", "confidential"),
              entry("kiri_is_pii", "true"),
              entry("kiri_pii_category", "contact,identity"),
              entry("kiri_owner", "sales@example.com"),
              entry("kiri_contract", "shop.customer"),
              entry("kiri_contract_version", "1.10"),
              entry("kiri_domain", "sales"),
              entry("tier", "gold"));
      assertThat(catalog.tags(email))
          .containsOnly(
              entry("kiri_classification", "confidential"),
              entry("kiri_is_pii", "true"),
              entry("kiri_pii_category", "contact,identity"),
              entry("kiri_review_state", "approved"),
              entry("mask", "email"));
      assertThat(catalog.tags(Spot.of(customer, "id")))
          .containsOnly(entry("kiri_classification", "internal"));
      assertThat(catalog.owner(customer)).contains(principal);
      assertThat(catalog.upstream(Spot.of(revenue)))
          .containsExactly(orders.toString(), customer.toString());
      assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
    }

    @Test
    void sendsNoWriteTheSecondTimeEvenFromAFreshCheckout() {
      project.push().exits(0);
      assertThat(catalog.writeCount()).isPositive();
      project.forgetLocalState();

      assertInStep();
    }

    @Test
    void leavesShapeUndeclaredCommentsAndOtherPeoplesTagsAsTheyWere() {
      catalog.setForeignTag(customer, "cost_center", "4711");
      List<List<String>> shapes =
          Stream.of(orders, customer, revenue).map(catalog::shape).toList();
      Optional<String> owner = catalog.owner(orders);

      project.push().exits(0);

      assertThat(Stream.of(orders, customer, revenue).map(catalog::shape)).isEqualTo(shapes);
      assertThat(catalog.comment(Spot.of(customer, "note"))).isEqualTo("Written by hand.");
      assertThat(catalog.foreignTag(customer, "cost_center")).contains("4711");
      assertThat(catalog.owner(orders)).isEqualTo(owner);
    }

    @Test
    void isADryRunByDefaultAndPrintsTheSameBytesEachTime() {
      Run first = project.plan().exits(0);
      project.forgetLocalState();
      project.plan("--dry-run", "--output", "plan.ndjson").exits(0);

      assertThat(first.tables()).containsExactlyInAnyOrder("orders", "customer", "revenue");
      assertThat(project.read("plan.ndjson")).isEqualTo(first.out());
      assertThat(catalog.writeCount()).isZero();
    }

    @Test
    void planRecordsNameTheirCall() {
      Run plan = project.plan().exits(0);

      assertThat(plan.records()).allSatisfy(call -> {
        assertThat(call.fieldNames())
            .toIterable()
            .contains(
                "kind", "target_urn", "source_urn", "method", "path", "payload", "changes", "host");
        assertThat(call.path("kind").asText())
            .isIn("asset.upsert", "column.upsert", "tag.assign", "lineage.upsert");
        assertThat(call.path("target").asText()).isEqualTo("test");
        assertThat(call.path("plan_version").asInt()).isEqualTo(1);
      });
    }

    @Test
    void aChangeNamesTheLineThatCausedIt() {
      assumeComments();
      Run plan = project.plan().exits(0);

      int line = project
              .read(CUSTOMER)
              .lines()
              .map(String::strip)
              .toList()
              .indexOf("description: Where receipts go.")
          + 1;
      assertThat(plan.changes()).contains(Json.parse("""
          {"column": "email", "field": "comment", "before": null, "after": "Where receipts go.",
           "risk": null, "source": "contracts/customer.yaml:%d"}""".formatted(line)));
    }

    @Test
    void receiptIsThePlanWithAStatusAndIsKept() {
      List<JsonNode> plan = project.plan().exits(0).records();

      List<JsonNode> receipt = project.push().exits(0).records();

      assertThat(receipt).extracting(call -> call.path("status").asText()).containsOnly("applied");
      receipt.forEach(call -> ((ObjectNode) call).remove(List.of("status", "error")));
      assertThat(receipt).containsExactlyInAnyOrderElementsOf(plan);
      assertThat(project.filesUnder(".kiri/runs"))
          .anySatisfy(
              kept -> assertThat(kept).contains("contact,identity", pushed("Where receipts go.")));
    }

    @Test
    void marksATableWithItsFirstTagsAndHandsItOverLast() {
      List<JsonNode> calls = project.plan().exits(0).recordsFor(customer);

      JsonNode firstTags = calls.stream()
          .filter(call -> call.path("kind").asText().equals("tag.assign"))
          .findFirst()
          .orElseThrow();
      assertThat(firstTags.path("changes").findValuesAsText("field")).contains("tag:kiri_project");
      assertThat(calls.get(calls.size() - 1).path("changes").findValuesAsText("field"))
          .contains("owner");
    }

    @Test
    void keepsAwkwardTextAsText() {
      String text = "It's \"so\" \\ `x`; DROP TABLE t; -- ${HOME} {{a}} %s\r\n\t<b>日本語</b> 🎬";
      project.replace(CUSTOMER, "Where receipts go.", Json.quote(text));
      project.replace(ORDERS, "Orders as received.", Json.quote(text));
      project.replace(CUSTOMER, "\"tier:gold\"", Json.quote("tier:it's ${x} å"));

      project.push().exits(0);

      assertThat(catalog.comment(email)).isEqualTo(pushed(text));
      assertThat(catalog.comment(Spot.of(orders))).isEqualTo(pushed(text));
      assertThat(catalog.tags(Spot.of(customer))).containsEntry("tier", "it's ${x} å");
      assertInStep();
    }

    @Test
    void matchesColumnsIgnoringCaseAndKeepsTheCatalogsSpelling() {
      project.replace(CUSTOMER, "name: email", "name: EMAIL");
      List<String> shape = catalog.shape(customer);

      project.push().exits(0);

      assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
      assertThat(catalog.shape(customer)).isEqualTo(shape);
      assertInStep();
    }

    @Test
    void tagsOnlyDeclaredClassesWithoutInheritedTags() {
      project.addTargetKey("inherited_tags: false");

      project.push().exits(0);

      assertThat(catalog.tags(Spot.of(customer, "id"))).isEmpty();
      assertThat(catalog.tags(email)).containsEntry("kiri_classification", "confidential");
    }

    @Test
    void usesTheProjectsOwnTagKeys() {
      project.write(
          "kiri.yml", project.read("kiri.yml") + "tag_keys: {classification: sensitivity}\n");

      project.push().exits(0);

      assertThat(catalog.tags(email))
          .containsEntry("sensitivity", "confidential")
          .doesNotContainKey("kiri_classification");
      assertInStep();
    }

    @Test
    void writesNothingWhenAContractIsBad() {
      project.replace(CUSTOMER, "value: approved", "value: aproved");

      assertThat(project.push().exits(2).err()).contains(CUSTOMER + ":", "aproved");
      assertThat(catalog.writeCount()).isZero();
    }

    @Test
    void writesNothingWhenATableLiesOutsideTheTargetsCatalog() {
      project.replace(
          ORDERS, "- name: orders", "- name: orders\n    physicalName: elsewhere.bronze.orders");

      assertThat(project.push().exits(2).err()).contains("elsewhere");
      assertThat(catalog.writeCount()).isZero();
    }

    @Test
    void refusesAnUnknownTarget() {
      assertThat(project.push("--target", "tset").exits(2).err()).contains("tset", "test");
      assertThat(catalog.writeCount()).isZero();
    }

    @Test
    void goesAheadWithTheRestWhenATableIsMissing() {
      catalog.dropTable(revenue);

      assertThat(project.plan().exits(1).err()).contains(revenue.toString());
      project.push().exits(1);

      assertThat(project.verify().exits(1).findingsByTable()).containsExactly("missing revenue");
    }

    @Test
    void goesAheadWithTheRestWhenAColumnIsMissing() {
      catalog.reshape(customer, List.of(ID, NOTE, COUNTRY));
      List<String> shape = catalog.shape(customer);

      assertThat(project.plan().exits(1).err()).contains("email");
      project.push().exits(1);

      assertThat(catalog.comment(Spot.of(customer, "id"))).isEqualTo(pushed("The key."));
      assertThat(catalog.shape(customer)).isEqualTo(shape);
    }

    @Test
    void refusesToOverwriteACommentOnATableNotYetMarked() {
      assumeComments();
      catalog.setComment(Spot.of(orders), "Ours, since 2019.");

      assertThat(project.plan().exits(0).changes())
          .filteredOn(change -> change.hasNonNull("risk"))
          .extracting(
              change -> change.path("risk").asText(),
              change -> change.path("before").asText())
          .containsExactly(tuple("overwrites", "Ours, since 2019."));
      assertSendsNoWrite(() -> assertThat(project.push().exits(4).err()).contains("--accept-risk"));

      project.push("--accept-risk").exits(0);
      assertThat(catalog.comment(Spot.of(orders))).isEqualTo("Orders as received.");
    }

    @Test
    void leavesUnclaimedATagThatWasAlreadyThere() {
      catalog.setForeignTag(customer, "tier", "gold");
      project.push().exits(0);
      project.replace(CUSTOMER, "[\"tier:gold\"]", "[]");

      project.push("--accept-risk").exits(0);

      assertThat(catalog.foreignTag(customer, "tier")).contains("gold");
    }
  }

  @Nested
  class EditingContracts {
    @BeforeEach
    void pushAndCheckOutAfresh() {
      project.push().exits(0);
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
      TableName unmarked = new TableName(catalog.name(), revenue.schema(), "unmarked");
      catalog.createTable(unmarked, List.of(ID));
      catalog.setTag(Spot.of(unmarked), "kiri_layer", "gold");
      catalog.setTag(Spot.of(revenue), "kiri_project", "shop@production");
      project.delete(REVENUE);

      assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(0));
      assertInStep();
    }
  }

  @Nested
  class Verifying {
    @BeforeEach
    void push() {
      project.push().exits(0);
    }

    @Test
    void reportsAChangedCommentInFull() {
      assumeComments();
      catalog.setComment(email, "Spam here.");

      Run verify = project.verify().exits(1);

      assertThat(Json.parse(verify.out()).path("target").asText()).isEqualTo("test");
      assertThat(Json.parse(verify.out()).at("/summary/stale").asInt()).isEqualTo(1);
      JsonNode finding = verify.findings().get(0);
      assertThat(Stream.of("target_urn", "source_urn", "expected", "actual", "owner")
              .map(key -> finding.path(key).asText()))
          .containsExactly(
              customer.toString(),
              "kiri:asset:silver:customer#email",
              "Where receipts go.",
              "Spam here.",
              "sales@example.com");
      assertThat(finding.path("source").asText()).matches(CUSTOMER + ":\\d+");
      assertThat(project.kiri("catalog verify").exits(1).out())
          .contains("stale", customer.toString(), "email", "Spam here.");
      assertFoundAndRepaired("stale customer#email comment");
      assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
    }

    @Test
    void aChangedTableCommentIsStale() {
      assumeComments();
      catalog.setComment(Spot.of(orders), "Something else.");

      assertFoundAndRepaired("stale orders comment");
      assertThat(catalog.comment(Spot.of(orders))).isEqualTo("Orders as received.");
    }

    @Test
    void aRemovedTagIsMissing() {
      catalog.removeTag(email, "kiri_is_pii");
      catalog.removeTag(Spot.of(customer), "tier");

      assertFoundAndRepaired("missing customer#email tag:kiri_is_pii", "missing customer tag:tier");
      assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
    }

    @Test
    void aRemovedMarkIsMissing() {
      catalog.removeTag(Spot.of(orders), "kiri_project");

      assertFoundAndRepaired("missing orders tag:kiri_project");
      assertThat(catalog.tags(Spot.of(orders))).containsEntry("kiri_project", MARK);
    }

    @Test
    void aChangedTagIsStale() {
      catalog.setTag(email, "kiri_classification", "public");

      assertFoundAndRepaired("stale customer#email tag:kiri_classification");
      assertThat(catalog.tags(email)).containsEntry("kiri_classification", "confidential");
    }

    @Test
    void anAddedKiriTagIsExtra() {
      catalog.setTag(Spot.of(customer, "id"), "kiri_review_state", "approved");

      assertFoundAndRepaired("extra customer#id tag:kiri_review_state");
      assertThat(catalog.tags(Spot.of(customer, "id"))).doesNotContainKey("kiri_review_state");
    }

    @Test
    void aChangedOwnerIsStale() {
      catalog.setOwner(customer, catalog.createPrincipal("others"));

      assertFoundAndRepaired("stale customer owner");
      assertThat(catalog.owner(customer)).contains(principal);
    }

    @Test
    void changedLineageIsMissingAndExtra() {
      catalog.setUpstream(revenue, List.of(orders));
      catalog.setUpstream(orders, List.of(customer));

      assertFoundAndRepaired(
          "missing revenue lineage:" + customer, "extra orders lineage:" + customer);
      assertThat(catalog.upstream(Spot.of(revenue)))
          .containsExactly(orders.toString(), customer.toString());
      assertThat(catalog.upstream(Spot.of(orders))).isEmpty();
    }

    @Test
    void aRecreatedTableGetsItsAnnotationsBack() {
      Map<String, String> tags = catalog.tags(email);
      catalog.dropTable(customer);
      catalog.createTable(customer, List.of(ID, EMAIL, NOTE, COUNTRY));

      assertThat(project.verify().exits(1).findingsByTable()).contains("missing customer");
      project.push().exits(0);

      assertThat(catalog.tags(email)).isEqualTo(tags);
      assertInStep();
    }

    @Test
    void anAddedDroppedOrRetypedColumnIsASchemaFinding() {
      catalog.reshape(
          customer,
          List.of(SeedColumn.of("id", "string"), EMAIL, COUNTRY, SeedColumn.of("phone", "string")));

      assertThat(project.verify().exits(1).findings())
          .extracting(finding ->
              finding.path("kind").asText() + " " + finding.path("column").asText())
          .contains("schema id", "schema note", "schema phone");
    }

    @Test
    void typeSynonymsAndUnknownTypesAreNoDrift() {
      project.replace(CUSTOMER, "physicalType: bigint", "physicalType: LONG");
      project.replace(
          CUSTOMER, "name: note, physicalType: string", "name: note, physicalType: varchar(80)");
      project.replace(REVENUE, "physicalType: double", "physicalType: Money");

      assertInStep();
    }

    @Test
    void aContractThatListsNoColumnsHasNoneCompared() {
      project.replace(
          REVENUE, "    properties:\n      - {name: total, physicalType: double}\n", "");

      assertInStep();
    }

    @Test
    void aForeignTagIsReportedAndFailsOnlyWhenNamed() {
      catalog.setForeignTag(customer, "legal_hold", "true");

      assertThat(project.verify().exits(0).findingsByTable()).containsExactly("foreign customer");
      project.verify("--fail-on", "all").exits(0);
      project.verify("--fail-on", "stale,foreign").exits(1);
      assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(0));
    }

    @Test
    void failsOnlyOnTheKindsNamed() {
      catalog.setTag(email, "mask", "none");

      assertThat(project.verify("--fail-on", "missing,extra").exits(0).findingsByTable())
          .containsExactly("stale customer");
      project.verify("--fail-on", "stale").exits(1);
      project.verify("--fail-on", "all").exits(1);
      project.verify("--fail-on", "stael").exits(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"draft", "proposed"})
    void aTableNotBuiltYetIsPendingAndBlocksNothing(String status) {
      project.write(
          "contracts/forecast.yaml",
          contract("forecast", "gold", "description: Next year.").replace("active", status));

      assertThat(project.verify().exits(0).findingsByTable()).containsExactly("pending forecast");
      project.verify("--fail-on", "pending").exits(1);
      assertSendsNoWrite(() -> project.push().exits(0));
    }

    @Test
    void aSourceOrATopicIsNoTable() {
      project.write("contracts/crm.yaml", contract("crm", "source", "description: The CRM."));
      project.write("contracts/clicks.yaml", contract("clicks", "bronze", "physicalType: topic"));

      assertInStep();
    }

    @Test
    void aForbiddenTableIsUnreadableAndNotMissing() {
      catalog.forbid(revenue);
      catalog.setTag(email, "mask", "none");

      assertThat(project.verify().exits(3).findingsByTable())
          .containsExactlyInAnyOrder("unreadable revenue", "stale customer");
      project.verify("--fail-on", "extra").exits(3);
      project.push().exits(3);
      assertThat(catalog.tags(email)).containsEntry("mask", "email");
    }

    private void assertFoundAndRepaired(String... findings) {
      assertSendsNoWrite(() ->
          assertThat(project.verify().exits(1).findingLines()).containsExactlyInAnyOrder(findings));
      project.push().exits(0);
      assertInStep();
    }
  }

  @Nested
  class Filtering {
    @Test
    void typeNarrowsToLayers() {
      project.push("--type", "bronze", "--type", "gold").exits(0);

      assertThat(catalog.tags(Spot.of(customer))).isEmpty();
      assertThat(catalog.upstream(Spot.of(revenue))).contains(customer.toString());
      assertThat(project.verify("--type", "bronze", "--type", "gold").exits(0).findings())
          .isEmpty();
      assertThat(project.plan().exits(0).tables()).containsExactly("customer");
    }

    @Test
    void typeTellsViewsFromTables() {
      project.write("contracts/top.yaml", contract("top", "gold", "physicalType: view"));

      project.push("--type", "table").exits(0);

      assertThat(project.verify("--type", "table").exits(0).findings()).isEmpty();
      assertThat(project.verify("--type", "view").exits(1).findingsByTable())
          .containsExactly("missing top");
    }

    @Test
    void urnTakesEveryWayToNameATable() {
      for (String name : List.of(
          "kiri:asset:silver:customer",
          "customer",
          customer.toString(),
          "urn:kirimana:silver:customer")) {
        assertThat(project.plan("--urn", name).exits(0).tables())
            .as(name)
            .containsExactly("customer");
      }
      assertThat(project.plan("--urn", "orders", "--urn", "revenue").exits(0).tables())
          .containsExactlyInAnyOrder("orders", "revenue");
    }

    @Test
    void aFilterThatMatchesNothingIsAnError() {
      assertThat(project.push("--urn", "customer", "--urn", "nothing").exits(2).err())
          .contains("nothing");
      project.verify("--urn", "nothing").exits(2);
      project.push("--type", "sliver").exits(2);
      assertThat(catalog.writeCount()).isZero();
    }

    @Test
    void anAmbiguousNameIsAnErrorThatListsTheCandidates() {
      project.write(
          "contracts/gold-customer.yaml",
          contract("customer", "gold", "description: Another.")
              .replace("shop.customer", "shop.other"));
      project.replace(REVENUE, "[customer, orders]", "[orders]");

      assertThat(project.push("--urn", "customer").exits(2).err())
          .contains("kiri:asset:silver:customer", "kiri:asset:gold:customer");
    }

    @ParameterizedTest
    @CsvSource({"--type, silver", "--urn, customer"})
    void whatIsLeftOutIsNeitherPrunedNorReported(String option, String value) {
      project.push().exits(0);
      project.delete(REVENUE);
      catalog.setComment(Spot.of(orders), "Something else.");
      catalog.setTag(Spot.of(orders), "kiri_layer", "gold");

      assertThat(project.verify(option, value).exits(0).findings()).isEmpty();
      assertSendsNoWrite(
          () -> project.push(option, value, "--prune", "--accept-risk").exits(0));
    }

    @Test
    void noLineageNeitherWritesNorReportsIt() {
      project.push("--no-lineage").exits(0);

      assertThat(catalog.upstream(Spot.of(revenue))).isEmpty();
      assertThat(project.verify("--no-lineage").exits(0).findings()).isEmpty();
      assertThat(project.verify().exits(1).findingLines())
          .allMatch(line -> line.matches("missing \\S+ lineage:.*"));
    }

    @Test
    void noLineageDoesNotRemoveItEvenWhenPruning() {
      project.push().exits(0);
      project.delete(REVENUE);

      project.push("--no-lineage", "--prune").exits(0);

      assertThat(catalog.upstream(Spot.of(revenue)))
          .containsExactly(orders.toString(), customer.toString());
      assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
    }

    @Test
    void excludeLeavesTablesAloneWithOrWithoutAContract() {
      project.push().exits(0);
      project.addTargetKey("exclude: [\"*.%s.*\", \"*.orders\"]".formatted(revenue.schema()));
      project.delete(REVENUE);
      catalog.setComment(Spot.of(orders), "Something else.");
      catalog.setTag(Spot.of(orders), "kiri_layer", "gold");

      assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(0));
      assertInStep();
    }

    @Test
    void manageWritesOnlyTheAspectsNamed() {
      project.addTargetKey("manage: [tags]");
      Optional<String> owner = catalog.owner(customer);

      project.push().exits(0);

      assertThat(catalog.tags(email)).containsKey("kiri_is_pii");
      assertThat(catalog.comment(email)).isEmpty();
      assertThat(catalog.owner(customer)).isEqualTo(owner);
      assertThat(catalog.upstream(Spot.of(customer))).isEmpty();
      assertInStep();
    }

    @Test
    void manageNeitherRemovesNorReportsTheOtherAspects() {
      assumeComments();
      project.push().exits(0);
      project.addTargetKey("manage: [comments]");
      project.replace(CUSTOMER, "[\"tier:gold\"]", "[]");
      project.replace(REVENUE, "[customer, orders]", "[orders]");
      catalog.setForeignTag(customer, "legal_hold", "true");

      assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(0));
      assertInStep();
    }
  }

  @Test
  void takesAdventureWorksAllTheWayToACleanVerify(@TempDir Path folder) throws IOException {
    AdventureWorks works = AdventureWorks.load();
    Map<TableName, JsonNode> tables = works.createTables(catalog, catalog.schema("works"));
    ProjectFolder adventure = ProjectFolder.create(folder, "adventure", catalog, "works");
    adventure.write("contracts/works.odcs.yaml", works.text());

    adventure.kiri("catalog import").exits(0);
    adventure.push().exits(0);

    assertThat(tables).hasSize(68).allSatisfy((table, object) -> {
      assertThat(catalog.comment(Spot.of(table)))
          .isEqualTo(pushed(object.path("description").asText().stripTrailing()));
      assertThat(catalog.tags(Spot.of(table))).containsEntry("kiri_project", "adventure@test");
      for (JsonNode column : object.path("properties")) {
        assertThat(catalog.comment(Spot.of(table, column.path("name").asText())))
            .isEqualTo(pushed(column.path("description").asText().stripTrailing()));
      }
    });
    assertThat(adventure.verify().exits(0).findings()).isEmpty();
    adventure.forgetLocalState();
    assertSendsNoWrite(() -> adventure.push().exits(0));
  }

  private void assumeComments() {
    assumeTrue(catalog.takesComments(), "this target takes no comments");
  }

  /** The comment that a push leaves for this description. */
  private String pushed(String description) {
    return catalog.takesComments() ? description : "";
  }
}
