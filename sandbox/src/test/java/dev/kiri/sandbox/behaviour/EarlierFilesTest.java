package dev.kiri.sandbox.behaviour;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Plans and receipts as kiri 0.1.0 wrote them, but for the names that differ from run to run. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class EarlierFilesTest extends TargetScenario {
  @Test
  void thePlanOfAFirstPushStillAppliesAndItsReceiptStillUndoes() throws IOException {
    project.push("--urn", "orders").exits(0);
    List<String> before = annotations();

    applyEarlierPlan("first", "--urn", "customer");

    assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.owner(customer)).contains(principal);
    assertThat(project.verify("--urn", "customer").exits(0).findings()).isEmpty();

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    assertThat(annotations()).isEqualTo(before);
  }

  /** On Databricks it also deletes the objects that stand for the source and the dropped table. */
  @Test
  void thePlanOfAPruneStillAppliesAndItsReceiptStillUndoes() throws IOException {
    project.write("contracts/crm.yaml", contract("crm", "source", "description: Leads.\n"));
    project.replace(CUSTOMER, "bronze:orders\"]", "bronze:orders\", crm]");
    project.pushHandingOver().exits(0);
    List<String> upstream = catalog.upstream(Spot.of(customer));
    List.of("contracts/crm.yaml", CUSTOMER, REVENUE).forEach(project::delete);
    catalog.dropTable(revenue);

    applyEarlierPlan("prune", "--prune");

    assertThat(catalog.tags(email)).isEmpty();
    assertThat(catalog.upstream(Spot.of(customer))).isEmpty();
    assertInStep();

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.upstream(Spot.of(customer))).hasSize(2).isEqualTo(upstream);
  }

  @Test
  void aTableWithADotInItsNameIsFoundThoughTheFilesGiveNoParts() throws IOException {
    assumeTrue(target == TargetUnderTest.ICEBERG, "only Iceberg allows such a name");
    SeedTableName dotted = new SeedTableName(catalog.name(), "gold", "events.v2");
    catalog.createTable(dotted, List.of(ID));
    project.pushHandingOver().exits(0);
    project.write("contracts/events.yaml", contract("events.v2", "gold", "description: Clicks.\n"));

    applyEarlierPlan("dotted");

    assertThat(catalog.comment(Spot.of(dotted))).isEqualTo("Clicks.");
    assertInStep();

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    assertThat(catalog.comment(Spot.of(dotted))).isEmpty();
    assertThat(catalog.tags(Spot.of(dotted))).isEmpty();
  }

  /** Leaves the receipt that 0.1.0 wrote for the same run where undo looks for it. */
  private void applyEarlierPlan(String name, String... options) throws IOException {
    String host = project.plan(options).exits(0).records().get(0).path("host").asText();
    for (String kind : List.of("plan", "receipt")) {
      String resource = "/written-by-0.1.0/%s-%s-%s.ndjson".formatted(target, name, kind);
      try (InputStream file = getClass().getResourceAsStream(resource)) {
        project.write(
            kind + ".ndjson",
            new String(file.readAllBytes(), UTF_8)
                .replace("$HOST", host)
                .replace("$PRINCIPAL", principal)
                .replace("$CATALOG", catalog.name()));
      }
    }
    Run earlier = new Run(List.of(), 0, project.read("receipt.ndjson"), "");

    assertThat(project.push("--plan", "plan.ndjson").exits(0).changeLines())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(earlier.changeLines());
  }
}
