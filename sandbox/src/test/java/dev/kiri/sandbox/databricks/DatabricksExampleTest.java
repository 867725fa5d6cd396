package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.ExampleEstate;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example project, with its target pointed at the stand-in. */
class DatabricksExampleTest {
  @Test
  void drawsSourceBronzeSilverGold(@TempDir Path folder) throws IOException {
    StandInCatalog catalog = new StandInCatalog(true);
    catalog.createPrincipal("finance-owners");
    for (ExampleEstate.Relation relation :
        ExampleEstate.relations(Checkout.EXAMPLE, catalog.name())) {
      catalog.createTable(
          relation.name(),
          relation.view() ? TableKind.VIEW : TableKind.MANAGED,
          relation.columns());
    }
    ExampleEstate.volumes(Checkout.EXAMPLE, catalog.name())
        .forEach(catalog.workspace.metastore()::createVolume);
    ProjectFolder project = new ProjectFolder(folder, catalog.environment());
    project.write(
        "kiri.yml",
        Files.readString(Checkout.EXAMPLE.resolve("kiri.yml"))
            .replaceFirst("    type: unity-oss\n.*\n.*\n", catalog.targetKeys().indent(4)));
    project.addExampleContracts();

    project.pushHandingOver().exits(0);

    SeedTableName gold = new SeedTableName("acme", "gold", "monthly_revenue");
    SeedTableName silver = new SeedTableName("acme", "silver", "payment");
    SeedTableName bronze = new SeedTableName("acme", "bronze", "raw_charges");
    assertThat(catalog.upstream(Spot.of(gold))).contains(silver.toString());
    assertThat(catalog.upstream(Spot.of(silver))).contains(bronze.toString());
    assertThat(catalog.upstream(Spot.of(bronze)))
        .containsExactly("kiri:asset:source:billing_charges");
    assertThat(catalog.upstream(Spot.of(silver, "amount_sek")))
        .containsExactly(bronze + ".amount_ore");
    assertThat(catalog.upstream(Spot.of(bronze, "amount_ore")))
        .containsExactly("kiri:asset:source:billing_charges.amount_ore");
    assertThat(
            catalog.comment(Spot.of(new SeedTableName("acme", "gold", "top_titles"), "position")))
        .isEqualTo("Place on the list, from 1.");
    assertThat(catalog.owner(silver)).contains("finance-owners@example.com");
    assertThat(project.verify("--fail-on", "all,unsupported").exits(0).findings())
        .isEmpty();
    assertThat(project.plan().exits(0).records()).isEmpty();
  }
}
