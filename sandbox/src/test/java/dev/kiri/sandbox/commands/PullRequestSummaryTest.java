package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Summary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a reviewer is told beyond the calls. */
class PullRequestSummaryTest extends StandInScenario {
  private static final String BREAKING = "Breaking changes";

  @BeforeEach
  void commitAGovernedShop() {
    project.replace(REVENUE, "domain: sales", "domain: sales\nowner: finance-team");
    project.pushHandingOver().exits(0);
    new Repository(project).git("switch", "-c", "change");
  }

  @Test
  void aRetypedColumnBreaksItsDownstreamsAndAsksForANewMajorVersion() {
    project.replace(CUSTOMER, "country, physicalType: string", "country, physicalType: bigint");

    assertThat(sectionOfPlan(BREAKING))
        .contains("country", "bigint", "string", "revenue", "finance-team", "major");
    assertThat(project.read("plan.md")).doesNotContain("No changes");

    project.replace(CUSTOMER, "version: 1.10", "version: 1.11");
    assertThat(sectionOfPlan(BREAKING)).contains("major");

    project.replace(CUSTOMER, "version: 1.11", "version: 2.0");
    assertThat(sectionOfPlan(BREAKING)).contains("country").doesNotContain("major");
  }

  @Test
  void aDroppedOrRenamedColumnBreaksAlsoInAPlanMadeOffline() {
    project.replace(CUSTOMER, "- {name: country, physicalType: string}", "");
    project.replace(ORDERS, "name: amount", "name: gross");

    assertThat(sectionOfPlan(BREAKING)).contains("country", "amount", "gross", "revenue");
    assertThat(sectionOfPlan(BREAKING, "--offline")).contains("country", "amount");
  }

  @Test
  void aDroppedTableBreaksWhatReadFromItAtTheBase() {
    project.delete(CUSTOMER);

    assertThat(sectionOfPlan(BREAKING)).contains("customer", "revenue", "finance-team");
    assertThat(project.read("plan.md")).doesNotContain("No changes");
  }

  @Test
  void aRenamedTableBreaks() {
    project.replace(ORDERS, "- name: orders", "- name: orders\n    physicalName: purchases");

    assertThat(sectionOfPlan(BREAKING)).contains("orders", "purchases", "customer", "revenue");
  }

  @Test
  void anAddedColumnAndAnotherSpellingOfATypeOrNameBreakNothing() {
    project.replace(CUSTOMER, "name: id, physicalType: bigint", "name: ID, physicalType: LONG");
    project.write(
        CUSTOMER, project.read(CUSTOMER) + "      - {name: phone, physicalType: string}\n");

    assertThat(sectionOfPlan("Pending")).contains("phone");
    assertThat(project.read("plan.md")).doesNotContain(BREAKING);
  }

  @Test
  void aNewExcludeLeavesGovernance() {
    project.addTargetKey("exclude: [\"*.silver.*\"]");

    assertThat(sectionOfPlan("Leaves governance"))
        .contains(customer.toString())
        .doesNotContain(orders.toString());
  }

  @Test
  void aRevertedDescriptionOrPrincipalStaysInTheCatalogAndTheWayBackIsGiven() {
    project.replace(CUSTOMER, "description: Where receipts go.", "");
    project.replace(CUSTOMER, "- {property: kiri.principal, value: " + principal + "}", "");

    assertThat(sectionOfPlan("No longer declared"))
        .contains("email", "comment", "owner")
        .containsAnyOf("undo", "description: ");
  }

  private String sectionOfPlan(String heading, String... options) {
    Run plan = project.kiri("catalog push --changed-since main --summary plan.md", options);
    assertThat(plan.exits(0).err()).contains(heading);
    return new Summary(project.read("plan.md")).section(heading);
  }
}
