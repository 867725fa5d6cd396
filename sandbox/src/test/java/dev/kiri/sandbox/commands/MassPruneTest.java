package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.databricks.TableKind;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A prune that releases much of a project, as a wrong checkout would. */
class MassPruneTest extends StandInScenario {
  @ParameterizedTest(name = "{0} of {1}")
  @CsvSource({"6, 17, true", "6, 18, false", "5, 8, false"})
  void needsConsentPastFiveTablesAndAThird(int released, int governed, boolean risky) {
    governInAll(governed);
    new Repository(project).git("switch", "-c", "change");
    IntStream.range(0, released).forEach(number -> project.delete(fileOf(number)));

    // A pull request's plan reads only the released tables, and weighs them against all.
    for (Run plan :
        List.of(project.plan("--prune"), project.plan("--prune", "--changed-since", "main"))) {
      assertThat(plan.exits(0).risks())
          .as("%s", plan.arguments())
          .hasSize(risky ? released : 0)
          .allMatch(risk -> risk.matches("loosens \\w+ tag:kiri_project"));
    }
    project.push("--prune").exits(risky ? 4 : 0);

    assertThat(catalog.tags(Spot.of(tableOf(0))).containsKey("kiri_project")).isEqualTo(risky);
  }

  @Test
  void aCopiedKiriYmlReleasesNothingUnasked(@TempDir Path folder) {
    governInAll(10);
    ProjectFolder copy = copyOfShop(folder, catalog.environment());

    assertSendsNoWrite(() -> {
      copy.push("--prune").exits(4);
      copy.push("--prune", "--type", "gold").exits(4);
    });

    copy.plan("--prune", "-o", "plan.ndjson").exits(0);
    copy.push("--plan", "plan.ndjson").exits(0);
    assertThat(catalog.tags(Spot.of(tableOf(0)))).isEmpty();
  }

  @Test
  void withNoContractsAtAllNoConsentIsEnough() {
    project.pushHandingOver().exits(0);
    retireEveryContract();
    project.plan("--prune", "-o", "plan.ndjson").exits(0);
    project.delete("contracts");

    assertSendsNoWrite(() -> {
      project.plan("--prune").exits(4);
      project.push("--prune", "--accept-risk").exits(4);
      project.push("--prune", "--accept-risk", "--urn", revenue.toString()).exits(4);
      project.push("--plan", "plan.ndjson").exits(4);
    });
  }

  private void governInAll(int tables) {
    for (int number = 0; number < tables - 3; number++) {
      addTable(tableOf(number).table(), TableKind.MANAGED, List.of("a"), "");
    }
    project.pushHandingOver().exits(0);
  }

  private SeedTableName tableOf(int number) {
    return new SeedTableName(catalog.name(), "gold", "t" + number);
  }

  private String fileOf(int number) {
    return "contracts/" + tableOf(number).table() + ".yaml";
  }
}
