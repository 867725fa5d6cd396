package dev.kiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalCommandsTest {
  private static final Path EXAMPLE =
      Path.of(System.getProperty("kiri.checkout"), "examples/acme-studios");

  @TempDir
  Path folder;

  @Test
  void aNewProjectImportsStrictlyFromAnyFolderInsideIt() {
    assertThat(Invocation.in(folder, "init", "-p", "my project").exitCode()).isZero();

    Invocation imported =
        Invocation.in(folder.resolve("my project/contracts"), "catalog", "import", "--strict");

    assertThat(imported.exitCode()).as(imported.err()).isZero();
    assertThat(imported.err()).contains("Imported 1 asset");
    assertThat(folder.resolve("my project/.kiri/.gitignore")).hasContent("*");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theStateFolderIsItsOwnersAloneWhoeverMadeIt() throws IOException {
    Path state = folder.resolve(".kiri");
    Set<PosixFilePermission> owner = PosixFilePermissions.fromString("rwx------");
    Invocation.in(folder, "init");
    assertThat(Files.getPosixFilePermissions(state)).isEqualTo(owner);

    for (String command : List.of("catalog import", "catalog import --db elsewhere.sqlite")) {
      Files.setPosixFilePermissions(state, PosixFilePermissions.fromString("rwxr-xr-x"));
      Invocation.in(folder, command.split(" "));
      assertThat(Files.getPosixFilePermissions(state)).as(command).isEqualTo(owner);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "catalog:shop_dev, catalog:shop",
    "shop_dev, catalog:shop",
    "schema:shop_dev.dev_silver, schema:silver",
    "volume:shop_dev.dev_silver.landing, volume:landing",
    "volume:shop_dev.dev_silver.raw.csv, volume:raw.csv"
  })
  void anIdThatTheGraphPrintsIsAReference(String id, String urn) throws IOException {
    Files.writeString(folder.resolve("kiri.yml"), """
        name: shop
        targets:
          dev: {type: unity-oss, host: "http://127.0.0.1", catalog: "shop_{env}", schema: "{env}_silver"}
        """);
    Files.writeString(Files.createDirectory(folder.resolve("contracts")).resolve("all.yaml"), """
        apiVersion: v3.1.0
        kind: DataContract
        schema:
          - {name: shop, physicalType: catalog, description: Ours.}
          - {name: silver, physicalType: schema, description: Ours.}
          - {name: landing, physicalType: table, description: Ours.}
          - {name: landing, physicalType: volume, description: Ours.}
          - {name: raw.csv, physicalType: volume, description: Ours.}
        """);

    Invocation shown = Invocation.in(folder, "catalog", "show", id, "--format", "json");
    Invocation planned = Invocation.in(folder, "catalog", "push", "--offline", "--urn", id);

    assertThat(shown.json().path("urn").asText()).as(shown.err()).isEqualTo("kiri:asset:" + urn);
    assertThat(planned.json().path("source_urn").asText())
        .as(planned.err())
        .isEqualTo("kiri:asset:" + urn);
  }

  @Test
  void helpForOptionsThatCoverEveryKindDoesNotSayTable() {
    assertThat(Invocation.in(folder, "catalog", "push", "--help").out().replaceAll("\\s+", " "))
        .contains("from objects and columns", "Claim described objects", "transfer an object");
  }

  @Test
  void initRefusesAnUnknownTypeBeforeItWrites() {
    Invocation run = Invocation.in(folder, "init", "--type", "databrick");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("did you mean 'databricks'");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void initLeavesAnExistingProjectAlone() throws IOException {
    Files.writeString(folder.resolve("kiri.yml"), "name: mine");

    assertThat(Invocation.in(folder, "init").exitCode()).isEqualTo(2);
    assertThat(folder.resolve("kiri.yml")).hasContent("name: mine");
  }

  @Test
  void listFiltersSplitTheAssets() throws IOException {
    JsonNode all = example("list").json();
    JsonNode withPii = example("list", "--pii").json();

    assertThat(withPii).isNotEmpty().allMatch(asset -> asset.path("is_pii").asBoolean());
    assertThat(example("list", "--no-pii").json()).hasSize(all.size() - withPii.size());
    assertThat(example("list", "--type", "view").json())
        .extracting(asset -> asset.path("urn").asText())
        .containsExactly("kiri:asset:gold:top_titles");
    assertThat(example(
                "list",
                "--type",
                "silver",
                "--domain",
                "audience",
                "--classification",
                "Confidential")
            .json())
        .isNotEmpty()
        .allSatisfy(asset -> assertThat(Stream.of("layer", "domain", "classification")
                .map(field -> asset.path(field).asText()))
            .containsExactly("silver", "audience", "confidential"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "subscriber",
        "kiri:asset:silver:subscriber",
        "urn:kirimana:silver:subscriber",
        "acme.silver.subscriber"
      })
  void showTakesEveryFormOfName(String name) throws IOException {
    assertThat(example("show", name).json().path("urn").asText())
        .isEqualTo("kiri:asset:silver:subscriber");
  }

  @Test
  void showSuggestsTheNameThatWasMeant() {
    Invocation shown = example("show", "subscribre");

    assertThat(shown.exitCode()).isEqualTo(2);
    assertThat(shown.err()).contains("did you mean 'subscriber'?");
  }

  @Test
  void escapeSequencesInAContractReachTheTerminalAsText() throws IOException {
    Invocation.in(folder, "init");
    Path contract = folder.resolve("contracts/customer.odcs.yaml");
    Files.writeString(
        contract,
        Files.readString(contract).replace("One row for each customer.", "\"\\e[2Jgone\""));

    assertThat(Invocation.in(folder, "catalog", "show", "customer").out())
        .contains("\\u001b[2Jgone")
        .doesNotContain("\033");
  }

  @Test
  void aBadTargetFailsBeforeAnyContractIsRead() throws IOException {
    Invocation.in(folder, "init");
    Files.writeString(folder.resolve("contracts/broken.yaml"), "a: [");

    Invocation pushed = Invocation.in(folder, "catalog", "push", "--target", "nowhere");

    assertThat(pushed.exitCode()).isEqualTo(2);
    assertThat(pushed.err()).contains("unknown target 'nowhere'").doesNotContain("broken.yaml");
  }

  private Invocation example(String... arguments) {
    return Invocation.in(
        folder,
        Stream.of(
                List.of("catalog"),
                List.of(arguments),
                List.of("-p", EXAMPLE.toString(), "--db", "catalog.sqlite", "--format", "json"))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }
}
