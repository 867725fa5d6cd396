package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.databricks.sdk.service.catalog.ExternalMetadata;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lineage runs from the upstream tables through one external metadata object to each table. */
class DatabricksLineageTest extends StandInScenario {
  private static final String CRM = "kiri:asset:source:crm";
  private static final String HALF_WRITTEN =
      "the edge is half written and does not reach the table";

  @Test
  void makesOneMarkedObjectForEachDownstreamTable() {
    project.pushHandingOver().exits(0);

    assertThat(standIn.objects())
        .extracting(
            object -> object.getProperties().get("kiri_project"),
            object -> object.getProperties().get("kiri_table"))
        .containsExactlyInAnyOrder(
            tuple(MARK, customer.toString()), tuple(MARK, revenue.toString()));
  }

  @Test
  void tablesShareTheObjectOfASourceWhichIsExtraOnceItsContractGoes() {
    addSource();
    SeedTableName one = addTable("one", TableKind.MANAGED, List.of("mail"), fromCrm("address"));
    SeedTableName two = addTable("two", TableKind.MANAGED, List.of("mail"), fromCrm("backup"));

    project.pushHandingOver().exits(0);

    assertThat(standIn.objects())
        .filteredOn(object -> CRM.equals(object.getProperties().get("kiri_source")))
        .hasSize(1);
    assertThat(catalog.upstream(Spot.of(one, "mail"))).containsExactly(CRM + ".address");
    assertThat(catalog.upstream(Spot.of(two, "mail"))).containsExactly(CRM + ".backup");
    assertInStep();

    Stream.of("crm", "one", "two").forEach(name -> project.delete("contracts/" + name + ".yaml"));
    assertThat(project.verify().exits(1).findings())
        .anyMatch(finding -> finding.path("kind").asText().equals("extra")
            && finding.path("target_urn").asText().contains("crm"));
    assertSendsNoWrite(() -> project.push().exits(0));
    project.push("--prune").exits(0);
    assertThat(standIn.objects()).hasSize(2);
    assertInStep();
  }

  @Test
  void aSourceThatGainsAColumnCanMapIt() {
    addSource();
    SeedTableName one = addTable("one", TableKind.MANAGED, List.of("mail"), fromCrm("address"));
    project.pushHandingOver().exits(0);
    project.replace("contracts/crm.yaml", "address", "contact");
    project.replace("contracts/one.yaml", "address", "contact");

    project.push().exits(0);

    assertThat(catalog.upstream(Spot.of(one, "mail"))).containsExactly(CRM + ".contact");
    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void changesAColumnMappingWhetherOrNotItCanBePatched(boolean patchable) {
    if (!patchable) {
      workspace.enable(Quirk.NO_LINEAGE_COLUMN_UPDATES);
    }
    project.pushHandingOver().exits(0);
    project.replace(CUSTOMER, "orders#buyer", "orders#amount");
    project.replace(
        CUSTOMER,
        "{name: note, physicalType: string}",
        "{name: note, customProperties: [{property: kiri.lineage.from_columns, value: [\"orders#buyer\"]}]}");

    project.push().exits(0);

    assertThat(catalog.upstream(email)).containsExactly(orders + ".amount");
    assertThat(catalog.upstream(Spot.of(customer, "note"))).containsExactly(orders + ".buyer");
    assertInStep();
  }

  @Test
  void droppingTheLastUpstreamLeavesNoObjectBehind() {
    project.pushHandingOver().exits(0);
    project.replace(REVENUE, "[customer, orders]", "[]");

    project.push().exits(0);

    assertThat(standIn.objects()).hasSize(1);
    assertInStep();
  }

  @Test
  void theObjectOfADroppedTableWithoutAContractIsExtraUntilPruned() {
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);
    catalog.dropTable(revenue);

    assertThat(project.verify().exits(1).findingsByTable()).containsExactly("extra revenue");
    project.push("--prune").exits(0);

    assertThat(standIn.objects()).hasSize(1);
    assertInStep();
  }

  @Test
  void leavesOtherPeoplesObjectsAndEdgesAlone() {
    standIn.connect(
        standIn.createObject("their_job", Map.of("team", "etl")), SdkCatalog.end(revenue));
    standIn.createObject(
        "their_kiri", Map.of("kiri_project", "other@test", "kiri_table", "acme.gold.gone"));
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);

    project.push("--prune").exits(0);

    assertThat(standIn.edgesInto(SdkCatalog.end(revenue)))
        .extracting(edge -> edge.getSource().getExternalMetadata().getName())
        .containsExactly("their_job");
    assertThat(standIn.objects()).extracting(ExternalMetadata::getName).contains("their_kiri");
    assertInStep();
  }

  @Test
  void restoresTheEdgeFromTheObjectToItsTable() {
    project.pushHandingOver().exits(0);
    standIn
        .edgesInto(SdkCatalog.end(customer))
        .forEach(edge -> standIn.disconnect(edge.getSource(), edge.getTarget()));

    Run verify = project.verify().exits(1);
    assertThat(verify.findingsByTable()).containsExactly("stale customer");
    assertThat(verify.findings())
        .extracting(
            finding -> finding.path("actual").asText(),
            finding -> finding.path("reason").asText())
        .containsExactly(tuple(orders.toString(), HALF_WRITTEN), tuple("buyer", HALF_WRITTEN));
    assertThat(project.plan().exits(0).err()).contains(HALF_WRITTEN);
    project.pushWithReceipt();
    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");

    assertSendsNoWrite(() -> project.undo("--no-dry-run").exits(0));
  }

  @Test
  void aTakeOverRewritesTheObjectAndItsUndoKeepsTheEdges() {
    project.pushHandingOver().exits(0);
    project.replace("kiri.yml", "name: shop", "name: mall");

    project.pushWithReceipt("--take-over", MARK, "--accept-risk");

    assertThat(project.read("receipt.ndjson"))
        .contains(
            "\"before\":\"" + orders + "\"",
            "\"flaw\":\"the edge was declared by the project " + MARK);
    assertThat(standIn.objects())
        .extracting(object -> object.getProperties().get("kiri_project"))
        .hasSize(2)
        .doesNotContain(MARK);
    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
  }

  @Test
  void anUpstreamThatKiriMayNotSeeIsNotCalledMissing() {
    project.pushHandingOver().exits(0);
    catalog.forbid(orders);

    assertThat(project.verify().exits(3).findingLines())
        .isNotEmpty()
        .allMatch(line -> line.startsWith("unreadable"));
    assertSendsNoWrite(() -> project.push("--prune").exits(3));
  }

  @Test
  void lackingThePrivilegeNamesItAndTheWayRound() {
    workspace.metastore().revoke(KIRI, Privilege.CREATE_EXTERNAL_METADATA);

    assertThat(project.pushHandingOver().exits(1).err())
        .contains("CREATE EXTERNAL METADATA", "--no-lineage");

    project.pushHandingOver("--no-lineage").exits(0);
    assertThat(catalog.owner(customer)).contains(principal);
  }

  @ParameterizedTest
  @ValueSource(strings = {"external-metadata", "external-lineage"})
  void lineageThatCannotBeListedIsUnread(String endpoint) {
    project.pushHandingOver().exits(0);
    answer(
        call -> call.path().contains(endpoint),
        Reply.error(403, "PERMISSION_DENIED", "Not enabled."));

    Run verify = project.verify().exits(3);

    assertThat(verify.out() + verify.err()).contains("--no-lineage");
    project.verify("--no-lineage").exits(0);
  }

  @Test
  void aViewThatCannotBeATargetFailsAloneAndNamesTheWayRound() {
    workspace.enable(Quirk.NO_LINEAGE_INTO_VIEWS);
    addTable(
        "top",
        TableKind.VIEW,
        List.of("a"),
        "customProperties: [{property: kiri.lineage.upstream, value: [orders]}]");

    assertThat(project.pushHandingOver().exits(1).err()).contains("top", "--no-lineage");
    assertThat(project.verify().exits(1).findingLines())
        .containsExactly("missing top lineage:" + orders);
  }

  private void addSource() {
    project.write(
        "contracts/crm.yaml",
        contract(
            "crm", "source", properties(List.of("address", "backup"), "physicalType: string")));
  }

  private static String fromCrm(String column) {
    return properties(
        List.of("mail"),
        "customProperties: [{property: kiri.lineage.from_columns, value: [\"" + CRM + "#" + column
            + "\"]}]");
  }
}
