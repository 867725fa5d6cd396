package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.ExampleEstate;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Shell;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The steps of docs/from-dbt.md, on the demo's tables. */
class FromDbtTest {
  @TempDir
  Path folder;

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#local")
  void goesFromAManifestToAGreenGateAndBringsAnEditBack(TargetUnderTest target)
      throws IOException, InterruptedException {
    LiveCatalog catalog = target.newCatalog();
    ExampleEstate.relations(Checkout.EXAMPLE, catalog.name())
        .forEach(relation -> catalog.createTable(relation.name(), relation.columns()));
    SeedTableName charges = new SeedTableName(catalog.name(), "bronze", "raw_charges");
    SeedTableName payment = new SeedTableName(catalog.name(), "silver", "payment");
    SeedTableName subscriber = new SeedTableName(catalog.name(), "silver", "subscriber");
    ProjectFolder project = ProjectFolder.create(folder, "studio", catalog, "{layer}");
    project.write(
        "manifest.json", Files.readString(Checkout.ROOT.resolve("examples/dbt/manifest.json")));

    project.kiri("catalog adopt --dbt manifest.json").exits(0);
    project.adopt(catalog).exits(0);
    project.kiri("catalog pull").exits(0);
    project.kiri("catalog classify --write").exits(0);
    assertThat(catalog.writeCount()).isZero();
    new Repository(project);
    project.push().exits(0);
    project.verify().exits(0);

    assertThat(catalog.tags(Spot.of(subscriber, "email")))
        .containsEntry("kiri_is_pii", "true")
        .doesNotContainKey("kiri_review_state");
    assertThat(catalog.tags(Spot.of(charges, "card_last4")))
        .containsEntry("kiri_classification", "confidential")
        .containsEntry("kiri_pii_category", "credit_card")
        .containsEntry("kiri_review_state", "new");
    assertThat(catalog.tags(Spot.of(payment)))
        .containsEntry("kiri_owner", "finance-data@example.com");
    assertThat(catalog.upstream(Spot.of(payment))).containsExactly(charges.toString());

    project.kiri("catalog pull").exits(0);
    assertThat(project.kiri("graph check").exits(1).out())
        .contains("class-drop")
        .doesNotContain("no-contract", "pii-leak");
    project.kiri("graph check --waive", "Sums name nobody").exits(0);
    project.kiri("graph check").exits(0);

    if (catalog.takesComments()) {
      assertThat(catalog.comment(Spot.of(charges, "charged_at"))).isEqualTo("In UTC.");
      catalog.setComment(Spot.of(payment), "One row per settled charge, less refunds.");
    } else {
      catalog.setTag(Spot.of(payment), "kiri_owner", "billing@example.com");
    }
    project.verify().exits(1);
    project.kiri("catalog adopt --update").exits(0);

    assertThat(new Shell(folder).read("git diff --numstat"))
        .matches("1\t1\tcontracts/.*/silver/payment.odcs.yaml\\s*");
    project.verify().exits(0);
    project.kiri("catalog adopt --dbt manifest.json --update --dry-run").exits(1);
  }
}
