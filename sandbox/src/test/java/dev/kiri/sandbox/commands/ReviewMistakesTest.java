package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import dev.kiri.sandbox.unity.UnityCatalog;
import org.junit.jupiter.api.Test;

class ReviewMistakesTest extends ShopScenario {
  @Override
  protected LiveCatalog newCatalog() {
    return new UnityCatalog();
  }

  @Test
  void aPlanAppliedOnAnotherRevisionSaysThatItsChangesWereNotMade() {
    project.pushHandingOver().exits(0);
    project.replace(REVENUE, "Revenue so far.", "Revenue to date.");
    project.plan("-o", "plan.ndjson").exits(0);
    project.replace(REVENUE, "Revenue to date.", "Revenue so far.");

    assertThat(project.push("--plan", "plan.ndjson").exits(0).err())
        .contains("1 change in plan.ndjson will not be made");
  }

  @Test
  void aPlanThatIsAppliedTwiceDrawsNoWarning() {
    project.plan("-o", "plan.ndjson").exits(0);

    assertThat(project.push("--plan", "plan.ndjson").exits(0).err()).doesNotContain("warning");
    assertThat(project.push("--plan", "plan.ndjson").exits(0).err()).doesNotContain("warning");
  }

  @Test
  void aBrokenContractIsNamedInTheSummary() {
    project.write(REVENUE, "schema: [");

    project.plan("--summary", "plan.md").exits(2);

    assertThat(project.read("plan.md")).contains("could not plan", "revenue");
  }

  @Test
  void aFirstPushOfOneColumnDoesNotUnguardTheOtherComments() {
    catalog.setComment(Spot.of(customer), "Written by hand.");

    assertSendsNoWrite(() -> project.push("--urn", "customer#email").exits(4));
  }

  @Test
  void anEmptiedContractDoesNotTakeTheLineageOfOthersWithIt() {
    project.pushHandingOver().exits(0);
    project.write(ORDERS, "");

    assertSendsNoWrite(() -> project.push().exits(0));
  }

  @Test
  void outputNeverReplacesTheProjectsOwnFiles() {
    String contract = project.read(REVENUE);

    project.plan("-o", "kiri.yml").exits(2);
    project.plan("-o", REVENUE).exits(2);

    assertThat(project.read(REVENUE)).isEqualTo(contract);
  }
}
