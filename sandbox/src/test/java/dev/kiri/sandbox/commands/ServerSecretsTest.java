package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.databricks.Reply;
import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.fixture.Run;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A password that a server puts in an error. */
class ServerSecretsTest extends StandInScenario {
  private static final String ERROR = "Cannot reach jdbc:mysql://db/shop?password=hunter2";

  @Test
  void isMaskedWhenAWriteFails() {
    project.pushWithReceipt("--accept-risk");
    project.replace(ORDERS, "With VAT.", "Without VAT.");
    workspace.warehouse().fail(sql -> !sql.startsWith("SELECT"), 100, ERROR);

    assertMasked(project.push("--verbose").exits(1).err());
    assertMasked(
        project.undo("--no-dry-run", "--accept-risk", "--verbose").exits(1).err());
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 403})
  void isMaskedWhenAReadFails(int status) {
    workspace.intercept(call -> call.toString().contains("gold")
        ? Optional.of(
            Reply.error(status, status == 403 ? "PERMISSION_DENIED" : "BAD_REQUEST", ERROR))
        : Optional.empty());

    for (String format : List.of("text", "json", "markdown", "junit", "sarif")) {
      Run verify = project.kiri("catalog verify --verbose --format " + format).exits(3);
      assertMasked(verify.out() + verify.err());
    }
    project.write("plan.md", "");
    Run plan = project.plan("--summary", "plan.md").exits(3);
    assertMasked(plan.err() + project.read("plan.md"));
  }

  private static void assertMasked(String shown) {
    assertThat(shown).contains("Cannot reach").doesNotContain("hunter2");
  }
}
