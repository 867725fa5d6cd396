package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of drift, found by verify and repaired by a push. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#withAnyRealWorkspace")
class VerifyTest extends TargetScenario {
  @BeforeEach
  void push() {
    project.pushHandingOver().exits(0);
  }

  @Test
  void reportsAChangedCommentInFull() {
    assumeComments();
    catalog.setComment(email, "Spam here.");

    Run verify = project.verify().exits(1);

    assertThat(JsonText.parse(verify.out()).path("target").asText()).isEqualTo("test");
    assertThat(JsonText.parse(verify.out()).at("/summary/stale").asInt()).isEqualTo(1);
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

    assertThat(project.verify().exits(1).findingLines()).containsExactly("stale customer owner");
    project.pushHandingOver().exits(0);

    assertInStep();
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
    project.pushHandingOver().exits(0);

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
    project.replace(REVENUE, "    properties:\n      - {name: total, physicalType: double}\n", "");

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
    project.push("--accept-risk").exits(3);
    assertThat(catalog.tags(email)).containsEntry("mask", "email");
  }

  private void assertFoundAndRepaired(String... findings) {
    assertSendsNoWrite(() ->
        assertThat(project.verify().exits(1).findingLines()).containsExactlyInAnyOrder(findings));
    project.push().exits(0);
    assertInStep();
  }
}
