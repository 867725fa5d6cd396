package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who gets the last of a table's 1,000 places for column tags. */
class DatabricksTagQuotaTest extends StandInScenario {
  private static final String WIDE = "contracts/wide.yaml";
  private static final List<String> FILLED = numbered("filled", 20);
  private static final List<String> PLAIN = numbered("plain", 25);

  private SeedTableName wide;

  /** Other people's tags leave 20 places, which the inherited class alone would fill. */
  @BeforeEach
  void addAWideTable() {
    catalog.setOwner(customer, principal);
    List<String> columns =
        Stream.of(FILLED, PLAIN, List.of("secret")).flatMap(List::stream).toList();
    wide = addTable(
        "wide",
        TableKind.MANAGED,
        columns,
        "customProperties: [{property: kiri.classification, value: internal}]\n"
            + properties(columns, "physicalType: string"));
    FILLED.forEach(column ->
        numbered("theirs", 49).forEach(key -> catalog.setTag(Spot.of(wide, column), key, "x")));
  }

  @Test
  void aDeclaredClassGoesBeforeInheritedOnes() {
    declare("secret", "classification: restricted");

    assertThat(project.push().exits(1).statusesFor(wide)).containsOnly("applied");

    assertThat(catalog.tags(Spot.of(wide, "secret")))
        .containsEntry("kiri_classification", "restricted");
    assertSendsNoWrite(() -> project.push().exits(1));
  }

  @Test
  void aHigherClassGoesBeforeLowerOnes() {
    PLAIN.forEach(column -> declare(column, "classification: confidential"));
    declare("secret", "classification: restricted");

    project.push().exits(1);

    assertThat(catalog.tags(Spot.of(wide, "secret")))
        .containsEntry("kiri_classification", "restricted");
  }

  @Test
  void piiDisplacesAnInheritedClassWithConsentAndUndoPutsItBack() {
    project.push().exits(1);
    List<String> classified = classifiedColumns();
    declare("secret", "customProperties: [{property: kiri.pii.categories, value: [contact]}]");

    assertThat(project.plan().exits(1).risks())
        .hasSize(2)
        .allMatch(risk -> risk.matches("loosens wide#\\w+ tag:kiri_classification"));
    assertSendsNoWrite(() -> project.push().exits(4));
    Run push = project.push("--accept-risk").exits(1);

    assertThat(push.statusesFor(wide)).containsOnly("applied");
    assertThat(catalog.tags(Spot.of(wide, "secret")))
        .containsKeys("kiri_is_pii", "kiri_pii_category");
    assertThat(classifiedColumns()).hasSize(classified.size() - 2);
    assertSendsNoWrite(() -> project.push("--accept-risk").exits(1));

    project.write("receipt.ndjson", push.out());
    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(classifiedColumns()).isEqualTo(classified);
  }

  @Test
  void piiInAPullRequestDisplacesAnInheritedClassThatThePullRequestDoesNotTouch() {
    project.push().exits(1);
    new Repository(project).git("switch", "-c", "change");
    declare("secret", "customProperties: [{property: kiri.pii.categories, value: [contact]}]");

    project.plan("--changed-since", "main", "-o", "plan.ndjson");
    Run push = project.push("--plan", "plan.ndjson");

    assertThat(catalog.tags(Spot.of(wide, "secret")))
        .as(push.err())
        .containsKeys("kiri_is_pii", "kiri_pii_category");
  }

  private void declare(String column, String keys) {
    project.replace(WIDE, JsonText.quote(column) + ",", JsonText.quote(column) + ", " + keys + ",");
  }

  private List<String> classifiedColumns() {
    return Stream.concat(FILLED.stream(), PLAIN.stream())
        .filter(column -> catalog.tags(Spot.of(wide, column)).containsKey("kiri_classification"))
        .toList();
  }
}
