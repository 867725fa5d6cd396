package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.ContractChecks;
import dev.kiri.sandbox.fixture.ProjectFolder;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Contracts made from a dbt manifest. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class DbtTest extends TargetScenario {
  private static final String ADOPT = "catalog adopt --dbt manifest.json";

  @TempDir
  Path elsewhere;

  @Test
  void adoptsAManifestThatPushesCleanAndGatesOnItsChanges() throws IOException {
    ProjectFolder fresh = ProjectFolder.create(elsewhere, "shop", catalog, "{layer}");
    fresh.write("manifest.json", """
        {"nodes": {
          "model.shop.orders": {"database": "%1$s", "schema": "%2$s", "name": "orders",
            "depends_on": {"nodes": ["source.shop.till.orders"]},
            "columns": {
              "buyer": {"name": "buyer", "data_type": "varchar", "meta": {"pii": "name"}},
              "amount": {"name": "amount", "meta": {"pii": false}}}},
          "model.shop.revenue": {"database": "%1$s", "schema": "%3$s", "name": "revenue",
            "tags": ["tier:1"], "depends_on": {"nodes": ["model.shop.orders"]}}},
         "sources": {
          "source.shop.till.orders": {"database": "raw", "schema": "till", "name": "orders"}}}
        """.formatted(
            catalog.name(), catalog.schema("bronze"), catalog.schema("gold")));

    assertThat(fresh.kiri(ADOPT).exits(0).err()).contains("Adopted 2 tables and 1 source");
    fresh.kiri("catalog import --strict").exits(0);
    ContractChecks.assertValidOdcs(fresh);
    fresh.push().exits(0);
    assertThat(fresh.verify().exits(0).findings()).isEmpty();
    assertThat(fresh.kiri(ADOPT + " --update --dry-run").exits(0).out()).isEmpty();

    fresh.replace("manifest.json", "tier:1", "tier:2");
    assertThat(fresh.kiri(ADOPT + " --update --dry-run").exits(1).out())
        .contains("-      - tier:1\n+      - tier:2\n");
    fresh.kiri(ADOPT + " --update").exits(0);
    fresh.kiri(ADOPT + " --update --dry-run").exits(0);
  }
}
