package dev.kiri.sandbox.behaviour;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A plan and a receipt as kiri 0.1.0 wrote them, for the first push of one table. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class EarlierFilesTest extends TargetScenario {
  @Test
  void thePlanStillAppliesAndTheReceiptStillUndoes() throws IOException {
    project.push("--urn", "orders").exits(0);
    List<String> before = annotations();
    String receipt = recordedReceipt();
    project.write("receipt.ndjson", receipt);
    project.write("plan.ndjson", receipt.replace(",\"status\":\"applied\",\"error\":null", ""));

    project.push("--plan", "plan.ndjson").exits(0);

    assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.owner(customer)).contains(principal);
    assertThat(project.verify("--urn", "customer").exits(0).findings()).isEmpty();

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    assertThat(annotations()).isEqualTo(before);
  }

  private String recordedReceipt() throws IOException {
    String host = project.plan().exits(0).records().get(0).path("host").asText();
    try (InputStream file =
        getClass().getResourceAsStream("/receipts-0.1.0/" + target + ".ndjson")) {
      return new String(file.readAllBytes(), UTF_8)
          .replace("$HOST", host)
          .replace("$PRINCIPAL", principal)
          .replace("$CATALOG", catalog.name());
    }
  }
}
