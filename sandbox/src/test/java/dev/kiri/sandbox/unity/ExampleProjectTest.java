package dev.kiri.sandbox.unity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.ExampleEstate;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.UnityClient;
import dev.kiri.sandbox.UnityServer;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.ContractChecks;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example, on a server that checks tokens and privileges. */
class ExampleProjectTest {
  private static final UnityServer server = AuthorizedServer.SERVER;

  @TempDir
  Path folder;

  private ProjectFolder project;

  @BeforeAll
  static void seedTheEstate() throws IOException {
    ExampleEstate.seed(server.client(), Checkout.EXAMPLE);
  }

  @BeforeEach
  void copyTheExample() throws IOException {
    project = new ProjectFolder(
        folder, Map.of("UC_HOST", server.uri().toString(), "UC_TOKEN", server.adminToken()));
    project.write("kiri.yml", Files.readString(Checkout.EXAMPLE.resolve("kiri.yml")));
    project.write("waivers.yml", Files.readString(Checkout.EXAMPLE.resolve("waivers.yml")));
    project.addExampleContracts();
  }

  @Test
  void passesTheOfficialSchema() throws IOException {
    ContractChecks.assertValidOdcs(project);
  }

  /** Once a table is handed over this server refuses further updates, so the owner must go last. */
  @Test
  void importsStrictlyAndPushesWithNothingBlocked() {
    project.kiri("catalog import --strict").exits(0);
    project.pushHandingOver().exits(0);

    JsonNode payment = server.client().table(new SeedTableName("acme", "silver", "payment"));
    assertThat(payment.path("owner").asText()).isEqualTo("finance-owners@example.com");
    assertThat(payment.path("comment").asText()).contains("[sv] En rad per genomförd");
    assertThat(payment.at("/properties/kiri.column.card_last4.kiri_is_pii").asText())
        .isEqualTo("true");
    assertThat(payment.at("/properties/kiri.lineage.column.amount_sek").asText())
        .isEqualTo("acme.bronze.raw_charges.amount_ore");
    assertThat(project.verify().exits(0).findingsByTable())
        .containsExactly("unsupported schedule_uploads", "unsupported top_titles");
    assertThat(read("catalogs/acme").path("comment").asText()).startsWith("The data of Acme");
    assertThat(read("schemas/acme.gold").at("/properties/kiri.tag.access").asText())
        .isEqualTo("everyone");
    assertThat(read("volumes/acme.bronze.schedule_uploads").path("comment").asText())
        .startsWith("The spreadsheets");
    assertThat(project.plan().exits(0).records()).isEmpty();
    project.kiri("catalog pull").exits(0);
    // A count of people, a year taken from a birth date, and a list that is published.
    Run check = project.kiri("graph check --format json").exits(0);
    assertThat(check.err()).doesNotContain("warning");
    assertThat(check.findings())
        .allMatch(finding -> finding.path("waived").asBoolean())
        .extracting(finding ->
            finding.path("check").asText() + " " + finding.path("subject").asText())
        .containsExactly(
            "pii-leak acme.gold.title_performance#viewers",
            "class-drop acme.gold.title_performance#viewers",
            "class-drop acme.gold.top_titles#position",
            "class-drop acme.gold.top_titles#title_name",
            "class-drop acme.silver.subscriber#birth_year");
  }

  private static JsonNode read(String path) {
    return server.client().send("GET", UnityClient.API + "/" + path, null);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "not-a-token"})
  void aMissingOrBadTokenIsOneLine(String token) {
    project.kiri("catalog import").exits(0);
    project.setVariable("UC_TOKEN", token);

    assertThat(project.verify().exits(3).err()).hasLineCount(1).containsIgnoringCase("token");
  }
}
