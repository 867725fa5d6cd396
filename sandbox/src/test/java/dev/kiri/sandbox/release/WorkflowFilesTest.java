package dev.kiri.sandbox.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.kiri.sandbox.fixture.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** What GitHub asks of the Action and the example workflow, beyond what a linter knows. */
class WorkflowFilesTest {
  private static final String EXAMPLE = "examples/github-actions/kiri.yml";

  @Test
  void theBuildIsCachedBeforeACommandCanFailTheJob() throws IOException {
    assertThat(new YAMLMapper().readTree(read("action.yml")).at("/runs/steps"))
        .map(step ->
            step.path("uses").asText(step.path("run").asText()).replaceAll(".*/|[@\"].*", ""))
        .containsSubsequence("restore", "setup", "save", "$KIRI_COMMAND");
  }

  @Test
  void theRequiredCheckReportsInAMergeQueue() throws IOException {
    assertThat(new YAMLMapper().readTree(read(EXAMPLE)).path("on").has("merge_group"))
        .isTrue();
  }

  @Test
  void uncommentingTheOidcLinesEquipsEveryJob() throws IOException {
    JsonNode jobs = new YAMLMapper()
        .readTree(read(EXAMPLE).replaceAll("# (.* # OIDC)", "$1"))
        .path("jobs");

    assertThat(jobs).hasSize(4).allSatisfy(job -> {
      assertThat(job.at("/permissions/id-token").asText()).isEqualTo("write");
      assertThat(job.at("/steps/1/env").has("DATABRICKS_CLIENT_ID")).isTrue();
    });
  }

  private static String read(String file) throws IOException {
    return Files.readString(Checkout.ROOT.resolve(file));
  }
}
