package dev.kiri.sandbox.databricks;

import static dev.kiri.sandbox.fixture.ContractChecks.adopted;
import static dev.kiri.sandbox.fixture.ContractChecks.assertOnlyBookkeepingIsPlanned;
import static dev.kiri.sandbox.fixture.ContractChecks.assertValidOdcs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Spot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adopting and undoing where tags are shared with other people. */
class DatabricksGitOpsTest extends StandInScenario {
  @TempDir
  Path elsewhere;

  @Test
  void adoptsKeysAndOtherPeoplesTags() throws IOException {
    standIn.table(customer).addPrimaryKey("country", "id");
    standIn.table(orders).addForeignKey("buyer", customer, "email");
    Map.of("cost center", "a:b=c, d", "reviewed", "", "pii", "yes")
        .forEach((key, value) -> catalog.setTag(Spot.of(customer), key, value));
    catalog.setTag(email, "mask", "no");
    ProjectFolder fresh = ProjectFolder.create(elsewhere, "shop", catalog, "{layer}");

    fresh.adopt(catalog).exits(0);

    JsonNode table = adopted(fresh, customer);
    assertThat(table.path("tags").valueStream().map(JsonNode::asText))
        .containsExactly("cost center:a:b=c, d", "pii:yes", "reviewed");
    assertThat(table.at("/properties/1/tags").valueStream().map(JsonNode::asText))
        .containsExactly("mask:no");
    assertThat(table.findValuesAsText("primaryKeyPosition")).containsExactly("2", "1");
    assertThat(adopted(fresh, orders).path("relationships")).isEqualTo(JsonText.parse("""
        [{"type": "foreignKey", "from": ["orders.buyer"], "to": ["customer.email"]}]"""));
    assertOnlyBookkeepingIsPlanned(fresh);
    fresh.push().exits(0);
    fresh.verify().exits(0);
    assertValidOdcs(fresh);
    fresh.delete("contracts");
    fresh.write(ORDERS, project.read(ORDERS).replace("status: active", "status: retired"));
    fresh.push("--prune", "--accept-risk").exits(0);
    assertThat(catalog.tags(email)).containsOnlyKeys("mask");
  }

  @Test
  void anAdoptedTagThatItsTeamRemovesIsNotPutBack() {
    catalog.setTag(email, "hold", "legal");
    ProjectFolder fresh = ProjectFolder.create(elsewhere, "shop", catalog, "{layer}");
    fresh.adopt(catalog).exits(0);
    new Repository(fresh);
    fresh.push().exits(0);
    catalog.removeTag(email, "hold");
    catalog.setTag(Spot.of(orders), "cost", "42");
    fresh.forgetLocalState();

    assertSendsNoWrite(() -> fresh.push("--accept-risk").exits(0));
    assertThat(fresh.verify().exits(0).findingLines()).contains("foreign customer#email tag:hold");

    fresh.kiri("catalog adopt --update --tag cost").exits(0);
    assertThat(fresh.filesUnder("contracts")).noneMatch(text -> text.contains("hold"));
    assertThat(fresh.verify().exits(0).findings()).isEmpty();
    catalog.removeTag(Spot.of(orders), "cost");
    assertSendsNoWrite(() -> fresh.push().exits(0));
    fresh.replace(
        "contracts/%s/bronze/orders.odcs.yaml".formatted(catalog.name()),
        "kiri.unclaimed_tags",
        "former");
    fresh.push().exits(0);
    assertThat(catalog.tagsWithLedger(Spot.of(orders))).containsEntry("kiri_managed", "cost");
  }

  @Test
  void declaresObservedLineageSoThatNoneIsUndeclared() {
    AccessLog log = workspace.accessLog();
    Instant now = Instant.now();
    log.copy("jobs", now, orders, customer, Map.of("buyer", "email", "amount", "note"));
    log.copy("jobs", now, customer, customer, Map.of("id", "note"));
    ProjectFolder fresh = ProjectFolder.create(elsewhere, "shop", catalog, "{layer}");

    fresh.adopt(catalog, "--lineage").exits(0);
    log.copy("jobs", now, orders, revenue, Map.of("amount", "total"));
    assertThat(fresh.kiri("catalog adopt --update --lineage").exits(0).err())
        .contains("took 2 edits into 1 file");

    fresh.kiri("catalog import --strict").exits(0);
    fresh.kiri("catalog pull").exits(0);
    fresh.kiri("graph check --only undeclared-lineage").exits(0);
    fresh.push().exits(0);
    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
    assertThat(fresh.kiri("catalog adopt --update --lineage --dry-run").exits(0).out())
        .isEmpty();
  }

  @Test
  void aWrappedSchemaTakesEditsLineageAndWaivers() {
    SeedTableName source = new SeedTableName(catalog.name(), "dbt_alice_bronze", "orders");
    SeedTableName fed = new SeedTableName(catalog.name(), "dbt_alice_gold", "revenue");
    SeedTableName undescribed = new SeedTableName(catalog.name(), "dbt_alice_bronze", "leads");
    List.of(source, undescribed, fed).forEach(table -> catalog.createTable(table, List.of(EMAIL)));
    catalog.setTag(Spot.of(undescribed, "email"), "pii", "true");
    catalog.setComment(Spot.of(fed), "Adopted.");
    ProjectFolder fresh = ProjectFolder.create(elsewhere, "shop", catalog, "dbt_alice_{schema}");
    AccessLog log = workspace.accessLog();
    log.copy("jobs", Instant.now(), undescribed, fed, Map.of("email", "email"));
    fresh.adopt(catalog, "--table", "revenue,orders", "--lineage").exits(0);
    new Repository(fresh);
    catalog.setComment(Spot.of(fed), "Edited.");
    log.copy("jobs", Instant.now(), source, fed, Map.of("email", "email"));

    fresh.kiri("catalog adopt --update --lineage").exits(0);

    assertThat(String.join("", fresh.filesUnder("contracts")))
        .contains("Edited.", ".bronze.orders#email", undescribed + "#email")
        .doesNotContain(source.toString());
    assertThat(fresh.kiri("catalog adopt --update --lineage --dry-run").exits(0).out())
        .isEmpty();
    fresh.push().exits(0);
    assertThat(catalog.upstream(Spot.of(fed)))
        .containsExactlyInAnyOrder(source.toString(), undescribed.toString());
    fresh.kiri("catalog pull").exits(0);
    fresh.kiri("graph check --only undeclared-lineage").exits(0);
    fresh.kiri("graph check --only pii-leak").exits(1);

    catalog.setComment(Spot.of(fed), "For now.");
    fresh.write("waivers.yml", """
        - {finding: stale, object: gold.revenue, reason: A steward decides}
        - {finding: pii-leak, object: "gold.*#email", reason: Hashed}
        """);
    assertThat(fresh.verify().exits(0).err()).doesNotContain("unused");
    assertThat(fresh.kiri("graph check --only pii-leak").exits(0).err()).doesNotContain("unused");
  }

  @Test
  void adoptsALaterTableWhoseNameHasNoAsciiSpellingEither() {
    ProjectFolder fresh = ProjectFolder.create(elsewhere, "shop", catalog, "{layer}");
    for (String name : List.of("顧客", "注文")) {
      catalog.createTable(new SeedTableName(catalog.name(), "gold", name), List.of(ID));
      fresh.adopt(catalog).exits(0);
    }

    assertThat(fresh.plan().exits(0).tables()).contains("顧客", "注文");
  }

  @Test
  void anOverwrittenTagOfAnotherTeamBecomesTheirsAgain() {
    project.pushHandingOver().exits(0);
    catalog.setForeignTag(customer, "cost", "theirs");
    project.replace(CUSTOMER, "\"tier:gold\"", "\"tier:gold\", \"cost:ours\"");
    project.pushWithReceipt("--accept-risk");

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    project.replace(CUSTOMER, ", \"cost:ours\"", "");
    assertThat(project.verify().exits(0).findingLines())
        .containsExactly("foreign customer tag:cost");
    assertThat(project.plan("--prune").exits(0).records()).isEmpty();
    assertThat(catalog.foreignTag(customer, "cost")).contains("theirs");
  }

  @Test
  void aTagThatAFirstPushOverwroteIsAllThatUndoLeaves() {
    catalog.setForeignTag(customer, "tier", "theirs");
    project.pushWithReceipt("--accept-risk");

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    assertThat(catalog.tags(Spot.of(customer))).containsOnly(entry("tier", "theirs"));
    assertThat(project.plan().exits(0).changes())
        .filteredOn(change -> change.path("field").asText().matches("tag:(tier|kiri_managed)")
            && change.hasNonNull("before"))
        .extracting(change -> change.path("risk").asText())
        .containsExactly("overwrites");
  }
}
