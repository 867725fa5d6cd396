package dev.kiri.sandbox.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Shell;
import dev.kiri.sandbox.fixture.Spot;
import dev.kiri.sandbox.unity.SharedUnity;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** docs/gitops.md, played with the unpacked release, a Git repository and the real server. */
@DisabledOnOs(OS.WINDOWS)
class GitOpsStoryTest {
  private static final String CONTRACT_TEXT = "One row per paying customer, från 2019.";

  @TempDir
  Path folder;

  @Test
  void anEstateIsAdoptedChangedThroughReviewAndPutBack() throws Exception {
    UnityCatalog catalog = new UnityCatalog();
    SeedTableName customer = new SeedTableName(catalog.name(), "sales", "customer");
    SeedTableName orders = new SeedTableName(catalog.name(), "sales", "orders");
    Spot email = Spot.of(customer, "email");
    catalog.createTable(
        customer,
        List.of(
            SeedColumn.of("id", "bigint").notNull(),
            SeedColumn.of("email", "string").withComment("Where we write")));
    catalog.createTable(orders, List.of(SeedColumn.of("id", "bigint")));
    catalog.setComment(Spot.of(customer), "Written by hand");
    List<String> shape = catalog.shape(customer);

    Path home = Release.unpack(folder);
    Path repository = Files.createDirectories(folder.resolve("data platform"));
    ProjectFolder project = new ProjectFolder(repository.resolve("governance"), Map.of());
    Shell shell = new Shell(repository)
        .addToPath(home.resolve("bin"))
        .set("UC_HOST", UnityCatalog.PROXY.uri())
        .set("CATALOG", catalog.name())
        // No more than a JRE has.
        .set("KIRI_JAVA_OPTS", "--limit-modules java.se,jdk.unsupported");
    // The tests may run as root, whom no permission stops.
    String installation = shell.read("find \"$1\" -type f -exec cksum {} +", home);

    // Adopt and commit.
    project.write("kiri.yml", """
        name: platform
        default_target: unity
        targets:
          unity:
            type: unity-oss
            host: ${UC_HOST}
            catalog: %s
        """.formatted(catalog.name()));
    shell.read(
        "git init -q -b main; cd governance; kiri catalog adopt --catalog $CATALOG; kiri catalog import");
    assertThat(catalog.writeCount()).isZero();
    shell.read("git add .; git commit -qm 'Adopt the estate'");
    String contract = "contracts/%s/sales/customer.odcs.yaml".formatted(catalog.name());
    assertThat(shell.read("git ls-files").lines())
        .contains("governance/" + contract)
        .noneMatch(file -> file.contains("sqlite"));
    assertThat(
            shell.run("kiri catalog push -p governance --no-dry-run").exits(0).changes())
        .isNotEmpty()
        .allMatch(change -> change.path("field").asText().startsWith("tag:kiri_"));
    assertThat(catalog.tags(Spot.of(orders))).containsEntry("kiri_project", "platform@unity");
    assertThat(catalog.comment(Spot.of(customer))).isEqualTo("Written by hand");
    Map<String, String> adopted = catalog.properties(customer);
    JsonNode untouched = SharedUnity.CLIENT.table(orders);

    // Branch, edit and plan.
    shell.read("git switch -qc classify-email");
    project.replace(contract, "Written by hand", CONTRACT_TEXT);
    project.write(
        contract,
        project
            .read(contract)
            .replaceFirst(
                "(?m)^( +)(- name: \"?email\"?)$",
                "$1$2\n$1  classification: confidential\n$1  tags: [pii]"));
    shell.read("git commit -qam 'Classify the address'");
    String plan =
        "kiri catalog push -p governance --changed-since main -o ../plan.ndjson --summary ../plan.md";
    int writes = catalog.writeCount();
    shell.read(plan);
    assertThat(Files.readString(folder.resolve("plan.md")))
        .contains("Written by hand", "One row per paying customer, från 2019", "confidential")
        .doesNotContain("orders");

    // Someone changes the catalog meanwhile.
    catalog.setComment(Spot.of(customer), "Edited during the review");
    JsonNode edited = SharedUnity.CLIENT.table(customer);
    String apply =
        "kiri catalog push -p governance --no-dry-run --plan ../plan.ndjson -o ../receipt.ndjson";
    assertThat(shell.run(apply).exits(4).err())
        .contains(customer.toString(), "Edited during the review");
    assertThat(catalog.writeCount()).isEqualTo(writes);
    assertThat(SharedUnity.CLIENT.table(customer)).isEqualTo(edited);

    // Plan again, merge, and apply with no local state, as CI would.
    shell.read(plan);
    assertThat(Files.readString(folder.resolve("plan.md"))).contains("Edited during the review");
    shell.read("git switch -q main; git merge -q classify-email; git clean -qfdx");
    shell.read(apply);
    assertThat(catalog.comment(Spot.of(customer))).isEqualTo(CONTRACT_TEXT);
    assertThat(catalog.tags(email))
        .containsEntry("kiri_classification", "confidential")
        .containsEntry("kiri_is_pii", "true");
    String verify = "kiri catalog verify -p governance --format json";
    assertThat(shell.run(verify).exits(0).findings()).isEmpty();

    // Undo: a dry run first, and the PII flag goes only with consent.
    String undo = "kiri catalog undo ../receipt.ndjson -p governance";
    writes = catalog.writeCount();
    assertThat(shell.run(undo).exits(0).tables()).containsExactly("customer");
    shell.run(undo + " --no-dry-run").exits(4);
    assertThat(catalog.writeCount()).isEqualTo(writes);
    shell.read(undo + " --no-dry-run --accept-risk");
    assertThat(catalog.comment(Spot.of(customer))).isEqualTo("Edited during the review");
    assertThat(catalog.tags(email)).isEmpty();
    assertThat(catalog.properties(customer)).isEqualTo(adopted);
    assertThat(shell.run(verify).exits(1).findingLines()).contains("stale customer comment");

    assertThat(catalog.comment(email)).isEqualTo("Where we write");
    assertThat(catalog.shape(customer)).isEqualTo(shape);
    assertThat(SharedUnity.CLIENT.table(orders)).isEqualTo(untouched);
    assertThat(shell.read("find \"$1\" -type f -exec cksum {} +", home)).isEqualTo(installation);
  }
}
