package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No write rests on what {@code information_schema} says, since it lags. */
class DatabricksLagTest extends StandInScenario {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClassThatAStewardSetWithinTheLagIsNotLowered(boolean governed) {
    Spot id = Spot.of(customer, "id");
    catalog.setOwner(customer, principal);
    if (governed) {
      project.push().exits(0);
    }
    project.write(
        "kiri.yml", project.read("kiri.yml") + "tag_keys: {classification: sensitivity}\n");
    workspace.views().lag();
    catalog.setTag(id, "sensitivity", "restricted");

    // Seen while planning it is a risk, and seen just before the write it stops the table.
    assertThat(project.push().exitCode()).isIn(1, 4);
    assertThat(catalog.tags(id)).containsEntry("sensitivity", "restricted");

    workspace.views().catchUp();
    project.pushWithReceipt("--accept-risk");
    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(catalog.tags(id)).containsEntry("sensitivity", "restricted");
  }

  @Test
  void aPruneFindsColumnTagsThatTheViewsDoNotShowYet() {
    Spot total = Spot.of(revenue, "total");
    project.pushHandingOver().exits(0);
    workspace.views().lag();
    project.replace(REVENUE, "{name: total,", "{name: total, tags: [pii],");
    project.push().exits(0);
    project.delete(REVENUE);

    project.push("--prune", "--accept-risk").exits(0);

    assertThat(catalog.tagsWithLedger(total)).isEmpty();
    assertThat(catalog.tagsWithLedger(Spot.of(revenue))).isEmpty();
  }

  @Test
  void aLivePushConfirmsPastFiveThousandObjects() {
    List<String> columns = numbered("c", 500);
    List<SeedTableName> wide = numbered("t", 11).stream()
        .map(name -> addTable(
            name, TableKind.MANAGED, columns, properties(columns, "classification: public")))
        .toList();
    wide.forEach(table -> catalog.setTag(Spot.of(table), "kiri_project", MARK));
    workspace.views().lag();
    wide.forEach(table -> columns.forEach(
        column -> catalog.setTag(Spot.of(table, column), "kiri_classification", "public")));
    catalog.setTag(Spot.of(customer), "kiri_project", "other@test");

    Run push = project.push().exits(1);

    assertThat(push.changeLines()).noneMatch(change -> change.matches("t\\d+#.*"));
    assertThat(catalog.tags(Spot.of(customer))).containsOnly(entry("kiri_project", "other@test"));
  }
}
