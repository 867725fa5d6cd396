package dev.kiri.sandbox.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import org.junit.jupiter.api.Test;

/** A check that lacks what it needs does not pass. The shop has no PII leak. */
class CheckCoverageTest extends StandInScenario {
  private static final String CHECK = "graph check --skip class-drop,unobserved-lineage,unused-pii";

  @Test
  void onlyAPullOfTheWholeTargetLetsItPass() {
    assertThat(project.kiri(CHECK).exits(3).err()).contains("kiri catalog pull", "--declared-only");
    project.verify().exits(1);
    project.kiri(CHECK).exits(3);
    pull("--schema", "silver");
    assertThat(project.kiri(CHECK).exits(3).err()).contains("whole target");
    pull("--no-tags");
    assertThat(project.kiri(CHECK).exits(3).err()).contains("tags");
    project.kiri("graph check --only no-contract").exits(0);

    pull("--catalog", catalog.name());
    project.kiri(CHECK).exits(0);
    pull("--schema", "silver");
    project.kiri(CHECK).exits(0);
  }

  @Test
  void aFindingDoesNotHideThatSomethingWasNotRead() {
    assertThat(project.kiri("graph check --format json").exits(3).findings()).hasSize(1);
  }

  @Test
  void whatIsNoLongerExcludedHasYetToBeRead() {
    project.addTargetKey("exclude: [\"*.gold.*\"]");
    pull();
    project.kiri(CHECK).exits(0);

    project.removeTargetKey("exclude");

    project.kiri(CHECK).exits(3);
  }

  @Test
  void lineageIsNeededOnceTheTargetHasAWarehouse() {
    String settings = project.read("kiri.yml");
    project.removeTargetKey("warehouse_id");
    pull();
    assertThat(project.kiri(CHECK).exits(0).err()).contains("warehouse_id");

    project.write("kiri.yml", settings);

    assertThat(project.kiri(CHECK).exits(3).err()).contains("lineage not read");
  }

  @Test
  void aTableThatVerifyFoundForbiddenWasNotRead() {
    catalog.forbid(revenue);
    pull();
    project.verify().exits(3);

    assertThat(project.kiri(CHECK).exits(3).err()).contains(revenue.toString());
  }

  @Test
  void declaredOnlyNeedsNoPullAndIgnoresOne() {
    project.kiri("graph check --declared-only --skip class-drop").exits(0);
    catalog.setTag(Spot.of(revenue), "kiri_classification", "restricted");
    pull();
    project.kiri("graph check --only class-drop").exits(0);

    Run run = project.kiri("graph check --declared-only --format json").exits(1);

    assertThat(JsonText.parse(run.out()).path("summary").toString())
        .isEqualTo("{\"pii-leak\":0,\"class-drop\":1}");
    project.kiri("graph check --declared-only --only no-contract").exits(2);
  }

  private void pull(String... options) {
    project.kiri("catalog pull", options).exits(0);
  }
}
