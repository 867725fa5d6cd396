package dev.kiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checks as a gate, on contracts alone. PII runs from a to b, c, the marked d, and e. */
class CheckWaiversTest {
  @TempDir
  Path folder;

  @BeforeEach
  void describeAChain() throws IOException {
    Files.writeString(folder.resolve("kiri.yml"), "name: shop\n");
    Files.createDirectory(folder.resolve("contracts"));
    describe("a", "pii", "");
    describe("b", "", "a#n");
    describe("c", "", "b#n");
    describe("d", "pii", "c#n");
    describe("e", "", "d#n");
  }

  @Test
  void aWaivedLeakEndsItsPathButNoOther() throws IOException {
    waive("- {finding: pii-leak, object: 'b#n', reason: A hash}");
    assertThat(leaks()).containsExactly("b A hash", "e");

    describe("c", "", "b#n, a#n");
    assertThat(leaks()).containsExactly("b A hash", "c", "e");
  }

  @Test
  void classifyProposesNothingBeyondAWaivedLeak() throws IOException {
    assertThat(Invocation.in(folder, "catalog", "classify").out()).contains("b#n", "c#n", "e#n");

    waive("- {finding: pii-leak, object: 'b#n', reason: A hash}");

    assertThat(Invocation.in(folder, "catalog", "classify").out())
        .contains("e#n")
        .doesNotContain("b#n", "c#n");
  }

  @Test
  void waivingStartsGreenWithNoWaiverUnusedAndAddsNothingTwice() throws IOException {
    Invocation first = check("--waive", "Known");
    String written = Files.readString(folder.resolve("waivers.yml"));

    assertThat(first.exitCode()).isZero();
    assertThat(first.err()).contains("Added 2 waivers").doesNotContain("warning");
    assertThat(leaks()).containsExactly("b Known", "e Known");
    assertThat(check("--waive", "Again").exitCode()).isZero();
    assertThat(folder.resolve("waivers.yml")).content().isEqualTo(written);
    assertThat(check("--waive", " ").exitCode()).isEqualTo(2);
    assertThat(check("--output", "waivers.yml").exitCode()).isEqualTo(2);
  }

  @Test
  void everyFormatListsAWaivedFindingWithItsReason() throws IOException {
    waive("- {finding: pii-leak, object: '*', reason: A hash}");

    assertThat(check().out()).contains("waived: A hash");
    assertThat(check("--format", "markdown").out()).contains("pii-leak (waived)", "A hash");
    assertThat(check("--format", "junit").out())
        .contains("failures=\"0\"", "<skipped", "waived: A hash");
    assertThat(check("--format", "sarif")
            .json()
            .at("/runs/0/results/0/suppressions/0/justification")
            .asText())
        .isEqualTo("A hash");
  }

  @Test
  void anExpiredOrUnusedWaiverWarnsInARunOfItsCheck() throws IOException {
    waive("""
        - {finding: pii-leak, object: '*', reason: Old, until: 2020-01-01}
        - {finding: class-drop, object: b, reason: Mended}
        - {finding: no-contract, object: b, reason: Needs a pull}
        - {finding: stale, object: b, reason: For verify}
        """);

    Invocation run = check();

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err().lines().filter(line -> line.contains("warning")))
        .satisfiesExactly(
            line -> assertThat(line).contains("waivers.yml:1", "expired"),
            line -> assertThat(line).contains("waivers.yml:2", "unused"));
    assertThat(check("--skip", "class-drop").err()).doesNotContain("unused");
  }

  @Test
  void aChangeAnswersForItsOwnContractsAndForWhatItCausesElsewhere()
      throws IOException, InterruptedException {
    describe("a", "", "");
    waive("- {finding: pii-leak, object: e, reason: A hash}");
    git("init");
    git("add", ".");
    git("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "Start");
    assertThat(leaks("--changed-since", "HEAD")).isEmpty();

    describe("a", "pii", "");
    assertThat(leaks("--changed-since", "HEAD")).containsExactly("b", "c");

    describe("a", "", "");
    describe("e", "other", "d#n");
    assertThat(leaks("--changed-since", "HEAD")).containsExactly("e A hash");

    describe("e", "", "d#n");
    Files.delete(folder.resolve("waivers.yml"));
    assertThat(leaks("--changed-since", "HEAD")).containsExactly("e");
  }

  /** Each as its table, and the reason if it is waived. */
  private List<String> leaks(String... options) throws IOException {
    Invocation run = check(
        Stream.concat(Stream.of("--format", "json"), Stream.of(options)).toArray(String[]::new));
    assertThat(run.exitCode()).as(run.err()).isLessThan(2);
    return run.json()
        .path("findings")
        .valueStream()
        .map(one -> (one.path("subject").asText().replaceAll(".*:|#n", "") + " "
                + one.path("waiver").asText())
            .strip())
        .toList();
  }

  private Invocation check(String... options) {
    return Invocation.in(
        folder,
        Stream.concat(Stream.of("graph", "check", "--declared-only"), Stream.of(options))
            .toArray(String[]::new));
  }

  private void waive(String text) throws IOException {
    Files.writeString(folder.resolve("waivers.yml"), text);
  }

  private void describe(String name, String tags, String sources) throws IOException {
    Files.writeString(
        folder.resolve("contracts/" + name + ".yaml"), """
        {apiVersion: v3.1.0, kind: DataContract, id: %s, version: 1.0.0, status: active,
         schema: [{name: %s, properties: [{name: n, tags: [%s],
           customProperties: [{property: kiri.lineage.from_columns, value: [%s]}]}]}]}
        """.formatted(name, name, tags, sources));
  }

  private void git(String... arguments) throws IOException, InterruptedException {
    Process git = new ProcessBuilder(
            Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
        .directory(folder.toFile())
        .start();
    assertThat(git.waitFor()).isZero();
  }
}
