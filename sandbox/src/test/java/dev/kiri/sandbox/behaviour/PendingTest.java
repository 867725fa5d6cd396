package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A column or table that arrives with its contract, and is built only after the review. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class PendingTest extends PullRequestScenario {
  private static final SeedColumn PHONE = SeedColumn.of("phone", "string");

  @Test
  void aNewColumnIsReviewedNowAndTaggedOnceItIsBuilt() {
    Spot phone = Spot.of(customer, "phone");
    declarePhone();
    project.replace(CUSTOMER, "The key.", "The number.");

    Run plan = review().exits(0);

    assertThat(plan.changeLines())
        .contains("customer#phone tag:kiri_is_pii", "customer#phone comment");
    assertThat(plan.records())
        .filteredOn(call -> call.findValuesAsText("column").contains("phone"))
        .allMatch(
            call -> call.path("deferred").asBoolean() && call.path("method").isNull());
    assertThat(summary().section("Pending")).contains("phone");

    Run early = apply().exits(0);

    assertThat(early.changeLines()).containsExactly("customer#id comment");
    assertThat(early.err()).contains("Pending", "phone");

    build(PHONE);
    apply().exits(0);

    assertThat(catalog.tags(phone))
        .containsEntry("kiri_is_pii", "true")
        .containsEntry("mask", "full");
    assertThat(catalog.comment(phone)).isEqualTo("To call.");
    assertInStep();
    assertSendsNoWrite(() -> apply().exits(0));
  }

  @Test
  void aNewTableGetsItsTagsOwnerAndEdgesOnceItIsBuiltAndUndoTakesThemOff() {
    SeedTableName leads = new SeedTableName(catalog.name(), customer.schema(), "leads");
    project.write("contracts/leads.yaml", contract("leads", "silver", """
        description: Who may buy.
        customProperties:
          - {property: kiri.principal, value: %s}
          - {property: kiri.lineage.upstream, value: [orders]}
        properties:
          - {name: Phone, physicalType: string, tags: [pii]}
        """.formatted(principal)));
    project.replace(REVENUE, "[customer, orders]", "[customer, leads, orders]");

    assertThat(review().exits(0).risks()).containsExactly("transfers leads owner");
    assertThat(summary().section("Pending")).contains(leads.toString());
    assertThat(apply().exits(0).err()).contains("Pending", leads.toString());

    catalog.createTable(leads, List.of(PHONE));
    catalog.setOwner(leads, catalog.createPrincipal("pipeline"));
    apply().exits(0);

    assertThat(catalog.tags(Spot.of(leads, "phone"))).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.owner(leads)).contains(principal);
    assertThat(catalog.upstream(Spot.of(leads))).containsExactly(orders.toString());
    assertThat(catalog.upstream(Spot.of(revenue))).contains(leads.toString());
    assertInStep();

    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(leads))).isEmpty();
  }

  @Test
  void whatNoReviewerSawMakesADeferredPlanStale() {
    Spot phone = Spot.of(customer, "phone");
    declarePhone();
    review().exits(0);
    build(PHONE);

    catalog.setComment(phone, "The pipeline's own words.");
    assertSendsNoWrite(() -> apply().exits(4));

    catalog.setComment(phone, "To call.");
    project.replace(CUSTOMER, "mask:full", "mask:none");
    assertSendsNoWrite(() -> apply().exits(4));

    project.replace(CUSTOMER, "mask:none", "mask:full");
    apply().exits(0);
    assertThat(catalog.tags(phone)).containsEntry("mask", "full");
  }

  @Test
  void aColumnThatTheBaseAlreadyDeclaredIsMissingAndNotPending() {
    catalog.reshape(customer, List.of(ID, NOTE, COUNTRY));
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");

    assertThat(review().exits(1).records()).isEmpty();

    assertThat(summary().section("Blocked")).contains("email");
    assertThat(summary().section("Pending")).isEmpty();
  }

  @Test
  void aRenamedColumnKeepsItsTagsUntilTheSamePlanRunsAfterTheDeployment() {
    Map<String, String> protection = catalog.tags(email);
    project.replace(CUSTOMER, "name: email", "name: mail");

    review("--prune").exits(0);
    apply().exits(0);
    assertThat(catalog.tags(email)).containsKey("kiri_is_pii").isEqualTo(protection);

    build(SeedColumn.of("mail", "string"));
    apply().exits(0);
    assertThat(catalog.tags(Spot.of(customer, "mail"))).isEqualTo(protection);
    assertThat(catalog.tags(email)).isEmpty();
  }

  @Test
  void aRenamedTableKeepsItsTagsUntilTheSamePlanRunsAfterTheDeployment() {
    Map<String, String> protection = catalog.tags(email);
    SeedTableName client = new SeedTableName(catalog.name(), customer.schema(), "client");
    project.replace(CUSTOMER, "- name: customer", "- name: customer\n    physicalName: client");

    review("--prune").exits(0);
    apply().exits(0);
    assertThat(catalog.tags(email)).containsKey("kiri_is_pii").isEqualTo(protection);

    catalog.createTable(client, List.of(ID, EMAIL, NOTE, COUNTRY));
    apply().exits(0);
    assertThat(catalog.tags(Spot.of(client, "email"))).isEqualTo(protection);
    assertThat(catalog.tags(email)).isEmpty();
    assertInStep();
  }

  private void declarePhone() {
    project.write(
        CUSTOMER,
        project.read(CUSTOMER)
            + "      - {name: phone, physicalType: string, description: To call., tags: [pii, \"mask:full\"]}\n");
  }

  private void build(SeedColumn column) {
    catalog.reshape(customer, List.of(ID, EMAIL, NOTE, COUNTRY, column));
  }
}
