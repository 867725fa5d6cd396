package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import com.databricks.sdk.service.catalog.ExternalMetadata;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only an owner, or a metastore admin, may do. */
class DatabricksOwnersTest extends StandInScenario {
  private static final String LAPTOP = "ann@example.com";
  private static final String VIEW = "description: A view.\n"
      + properties(List.of("mail"), "description: An address., classification: restricted");

  @Test
  void commentsOnSomeoneElsesViewAreBlockedWhilePlanningAndItsTagsAreWritten() {
    SeedTableName view = addTheirView();

    assertThat(project.plan().exits(1).changeLines())
        .doesNotContain("top comment", "top#mail comment");
    Run push = project.pushHandingOver().exits(1);

    assertThat(push.err()).contains("owner", principal);
    assertThat(push.statusesFor(view)).containsOnly("applied");
    assertThat(project.verify().exits(1).findingLines())
        .containsExactly("missing top comment", "missing top#mail comment");
  }

  @Test
  void theServerDecidesOnAViewOfAGroupThatMayHoldOneOfKiris() {
    standIn.table(addTheirView()).setOwner("all-engineers");
    workspace.metastore().addPrincipal(KIRI, StandInCatalog.KIRIS_GROUP, "all-engineers");
    String directOnly = "{\"userName\": \"%s\", \"groups\": [{\"display\": \"%s\"}]}"
        .formatted(KIRI, StandInCatalog.KIRIS_GROUP);
    answer(
        call -> call.path().endsWith("/Me"),
        new Reply(200, JsonText.parse(directOnly), Duration.ZERO));

    project.pushHandingOver().exits(0);

    assertInStep();
  }

  @Test
  void doctorNamesAViewThatSomeoneElseOwns() {
    SeedTableName view = addTheirView();
    assertThat(project.kiri("doctor").exits(0).out()).contains(view + " (" + principal + ")");

    standIn.table(view).setOwner(StandInCatalog.KIRIS_GROUP);
    assertThat(project.kiri("doctor").exits(0).out()).doesNotContain(view.toString());
  }

  @Test
  void aMetastoreAdminIsNotHeldToOwnershipOrGrants() {
    addTheirView();
    workspace.metastore().revoke(KIRI, Privilege.CREATE_EXTERNAL_METADATA);
    workspace.metastore().setOwner(StandInCatalog.KIRIS_GROUP);

    assertThat(project.kiri("doctor").exits(0).out()).doesNotContain("GRANT");
    project.pushHandingOver().exits(0);

    assertInStep();
  }

  @Test
  void theServerDecidesWhereTheCallerCannotBeLookedUp() {
    SeedTableName view = addTheirView();
    answer(call -> call.path().endsWith("/Me"), Reply.error(403, "PERMISSION_DENIED", "No."));

    Run push = project.pushHandingOver().exits(1);

    assertThat(push.err()).contains("not an owner");
    assertThat(push.statusesFor(view)).containsOnlyOnce("failed");
    assertThat(catalog.tags(Spot.of(view, "mail"))).containsKey("kiri_classification");
  }

  @Test
  void aReadersPlanHoldsWhatAnotherPrincipalWillApply() {
    project.pushHandingOver().exits(0);
    addTable("top", TableKind.VIEW, List.of("mail"), VIEW);
    project.replace(REVENUE, "[customer, orders]", "[customer]");
    workspace.metastore().addPrincipal("reader");
    standIn.grants.grant("reader", Privilege.USE_CATALOG, Privilege.USE_SCHEMA, Privilege.SELECT);

    signInAs("reader");
    project.write("plan.ndjson", project.plan().exits(0).out());
    signInAs(KIRI);
    project.push("--plan", "plan.ndjson").exits(0);

    assertInStep();
  }

  @Test
  void aPrincipalIsTheSameInAnyLetterCase() {
    project.replace(CUSTOMER, principal, "Owners@Example.com");
    project.pushWithReceipt("--accept-risk");

    assertThat(catalog.owner(customer)).contains(principal);
    assertInStep();
    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(catalog.owner(customer)).contains(Metastore.ADMIN);
  }

  @Test
  void doctorNamesTheGrantsOnObjectsThatALaptopMade() {
    pushFromALaptop();

    assertThat(project.kiri("doctor").exits(1).out())
        .contains(
            LAPTOP,
            "GRANT MODIFY, MANAGE ON EXTERNAL METADATA `%s` TO `%s`;"
                .formatted(objectOf("revenue"), KIRI));

    standIn
        .objects()
        .forEach(object -> grantOn(object.getName(), Privilege.MODIFY, Privilege.MANAGE));
    project.kiri("doctor").exits(0);
  }

  @ParameterizedTest
  @CsvSource({"[customer], MODIFY", "[], MANAGE"})
  void anEdgeOnSomeoneElsesObjectIsBlockedUntilTheNamedGrant(String upstream, Privilege needed) {
    pushFromALaptop();
    project.replace(REVENUE, "[customer, orders]", upstream);

    Run plan = project.plan().exits(1);
    assertThat(plan.records()).isEmpty();
    assertThat(plan.err()).contains(LAPTOP, "GRANT " + needed + " ON EXTERNAL METADATA");

    grantOn(objectOf("revenue"), needed);
    project.push().exits(0);
    assertInStep();
  }

  @Test
  void anEdgeFromSomeoneElsesSourceIsBlocked() {
    project.write("contracts/crm.yaml", contract("crm", "source", "description: The CRM."));
    project.replace(REVENUE, "[customer, orders]", "[crm]");
    pushFromALaptop();
    addTable(
        "top",
        TableKind.MANAGED,
        List.of("a"),
        "customProperties: [{property: kiri.lineage.upstream, value: [crm]}]");

    assertThat(project.plan().exits(1).err())
        .contains("GRANT MODIFY ON EXTERNAL METADATA `" + objectOf("source_crm"));
  }

  @Test
  void pruningTheObjectOfADroppedTableNeedsManage() {
    pushFromALaptop();
    project.delete(REVENUE);
    catalog.dropTable(revenue);

    assertThat(project.plan("--prune").exits(1).err())
        .contains("GRANT MANAGE ON EXTERNAL METADATA");

    grantOn(objectOf("revenue"), Privilege.MANAGE);
    project.push("--prune").exits(0);
  }

  private SeedTableName addTheirView() {
    SeedTableName view = addTable("top", TableKind.VIEW, List.of("mail"), VIEW);
    standIn.table(view).setOwner(principal);
    return view;
  }

  private void pushFromALaptop() {
    workspace.metastore().addPrincipal(LAPTOP);
    workspace.metastore().grant(LAPTOP, Privilege.CREATE_EXTERNAL_METADATA);
    standIn.grants.grant(LAPTOP, Privilege.ALL_PRIVILEGES, Privilege.MANAGE);
    signInAs(LAPTOP);
    project.pushHandingOver().exits(0);
    signInAs(KIRI);
  }

  private void signInAs(String name) {
    project.setVariable("DATABRICKS_TOKEN", workspace.signIn().personalToken(name));
  }

  private String objectOf(String table) {
    return standIn.objects().stream()
        .map(ExternalMetadata::getName)
        .filter(name -> name.startsWith("kiri_" + table))
        .findFirst()
        .orElseThrow();
  }

  private void grantOn(String object, Privilege... privileges) {
    workspace.metastore().externalMetadata(object).grant(KIRI, privileges);
  }
}
