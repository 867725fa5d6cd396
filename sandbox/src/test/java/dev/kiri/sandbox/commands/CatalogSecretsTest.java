package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.databricks.Reply;
import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Secrets that a catalog holds, or quotes in an error, stay there. */
class CatalogSecretsTest extends StandInScenario {
  private static final String PASSWORD = "hunter2";
  private static final String COMMENT = "From jdbc:postgresql://db/shop?password=" + PASSWORD;

  @BeforeEach
  void plantSecrets() {
    catalog.setComment(Spot.of(orders), COMMENT);
    catalog.setComment(email, COMMENT);
    catalog.setTag(email, "db_password", PASSWORD);
    catalog.setTag(Spot.of(customer), "source", "mysql://me:" + PASSWORD + "@db");
  }

  @Test
  void adoptLeavesThemUndeclaredSoThatAPushLeavesThemAlone() {
    project.delete("contracts");

    Run run = project.adopt(catalog).exits(0);

    assertThat(run.err())
        .contains(
            orders + ": the comment is left out",
            "the comment of column 'email' is left out",
            "the tag 'db_password' of column 'email' is left out")
        .doesNotContain(PASSWORD);
    assertThat(String.join("", project.filesUnder("contracts")))
        .contains("Written by hand.")
        .doesNotContain(PASSWORD, "redacted");
    project.push("--accept-risk").exits(0);
    assertThat(catalog.comment(email)).isEqualTo(COMMENT);
    assertThat(catalog.tags(email)).containsEntry("db_password", PASSWORD);
  }

  @Test
  void pullsAndVerifiesStoreNone() {
    project.verify().exits(1);
    project.kiri("catalog pull --output pulled.ndjson").exits(0);

    assertThat(project.read("pulled.ndjson")).contains("db_password").doesNotContain(PASSWORD);
    assertThat(project.filesUnder(".kiri")).isNotEmpty().noneMatch(file -> file.contains(PASSWORD));
  }

  @Test
  void exportsHoldNoneEvenIfAContractDoes() {
    project.replace(REVENUE, "Revenue so far.", COMMENT);
    project.verify().exits(1);
    project.kiri("catalog pull").exits(0);

    for (String format : List.of("html", "markdown", "csv")) {
      project.kiri("graph export --to " + format + " -o exported-" + format).exits(0);
      assertThat(String.join("", project.filesUnder("exported-" + format)))
          .as(format)
          .contains("jdbc:postgresql")
          .doesNotContain(PASSWORD);
    }
  }

  @Test
  void aServersErrorIsMaskedInPullCheckAndDoctor() {
    workspace.intercept(call -> call.path().matches(".*/(tables|external-).*")
        ? Optional.of(Reply.error(403, "PERMISSION_DENIED", COMMENT))
        : Optional.empty());

    for (String command : List.of("catalog pull", "graph check", "doctor")) {
      Run run = project.kiri(command + " --format json");
      assertThat(run.out()).as(command).contains("jdbc:postgresql");
      assertThat(run.out() + run.err()).as(command).doesNotContain(PASSWORD);
    }
  }
}
