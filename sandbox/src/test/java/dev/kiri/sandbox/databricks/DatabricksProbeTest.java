package dev.kiri.sandbox.databricks;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.databricks.sdk.service.catalog.ListExternalMetadataRequest;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.KiriProcess;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabricksProbeTest extends StandInScenario {
  private static final String BY_HAND = "Written by hand.";

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      MANAGED           |                             | 0 | unescaped ${x} in a literal       | substituted
      MANAGED           | NO_VARIABLE_SUBSTITUTION    | 0 | unescaped ${x} in a literal       | left alone
      MANAGED           | DUPLICATE_IS_400            | 0 | tags API on a key that exists     | POST: HTTP 400
      MANAGED           | NO_LINEAGE_COLUMN_UPDATES   | 0 | PATCH of an edge's columns        | nothing changed
      VIEW              |                             | 0 | lineage into a view               | yes
      VIEW              | NO_LINEAGE_INTO_VIEWS       | 1 | lineage into a view               | no;
      MATERIALIZED_VIEW |                             | 0 | column tag on a materialized view | yes
      FOREIGN           | NO_COMMENTS_ON_RARE_KINDS   | 1 | comments on a foreign table       | on the table: no
      """)
  void tellsHowTheWorkspaceBehaves(
      TableKind kind, Quirk quirk, int exitCode, String question, String answer) {
    SeedTableName table = scratch(kind);
    if (quirk != null) {
      workspace.enable(quirk);
    }

    Run run = project.kiri("doctor --format json --probe " + table).exits(exitCode);

    assertThat(JsonText.parse(run.out()).path("checks"))
        .filteredOn(check -> check.path("name").asText().equals(question))
        .singleElement()
        .satisfies(check -> assertThat(check.path("detail").asText()).contains(answer));
    assertUntouched(table);
  }

  @Test
  void repeatsNoWordOfAServersMessageButItsCodes() {
    SeedTableName table = scratch(TableKind.MANAGED);
    answer(
        call -> call.statement().startsWith("COMMENT ON"),
        Reply.error(
            403,
            "PERMISSION_DENIED",
            "[INSUFFICIENT_PERMISSIONS] ann@example.com of [PAYROLL_TEAM] does not have MODIFY on secret_place"));

    Run run = project.kiri("doctor --probe " + table).exits(1);

    assertThat(run.out())
        .containsPattern("table comment +forbidden, HTTP 403, INSUFFICIENT_PERMISSIONS, MODIFY\n");
    assertThat(run.out() + run.err()).doesNotContain("ann@", "PAYROLL", "secret_place", KIRI);
  }

  @Test
  void triesTheRestWhereLineageIsClosed() {
    SeedTableName table = scratch(TableKind.MANAGED);
    answer(
        call -> call.path().contains("lineage-tracking"),
        Reply.error(403, "PERMISSION_DENIED", "No."));

    assertThat(project.kiri("doctor --probe " + table).exits(1).out())
        .containsPattern("failed +lineage ")
        .containsPattern("ok +table comment ")
        .containsPattern("ok +restored ");
  }

  @Test
  void stopsAndLeavesTheMarkOfAProjectThatCameFirst() {
    SeedTableName table = scratch(TableKind.MANAGED);
    before(ApiRequest::isWrite, () -> catalog.setTag(Spot.of(table), "kiri_project", MARK));

    assertThat(project.kiri("doctor --probe " + table).exits(3).out())
        .contains("marked the table meanwhile");

    assertThat(catalog.tags(Spot.of(table))).containsOnlyKeys("kiri_project").containsValue(MARK);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void putsTheTableBackThroughTheWarehouseAfterASignal() throws Exception {
    SeedTableName table = scratch(TableKind.MANAGED);

    // SIGTERM, which Java handles as it does Ctrl-C: a build in the background ignores SIGINT.
    Process kiri = signalMidway(table, false);

    assertThat(kiri.exitValue()).isEqualTo(143);
    assertThat(project.read("output.txt"))
        .containsPattern("failed +stopped +interrupted")
        .containsPattern("ok +restored")
        .doesNotContain("error", "lineage");
    assertUntouched(table);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theNextProbeCleansUpAfterAKill() throws Exception {
    SeedTableName table = scratch(TableKind.MANAGED);
    Process kiri = signalMidway(table, true);
    assertThat(kiri.exitValue()).isEqualTo(KiriProcess.KILLED);

    assertThat(project.kiri("doctor --probe " + table).exits(0).out()).contains("did not finish");

    assertUntouched(table);
  }

  /** Signals a probe while the table holds its comment, and answers it only once it has noticed. */
  private Process signalMidway(SeedTableName table, boolean kill) throws Exception {
    CompletableFuture<Process> started = new CompletableFuture<>();
    before(call -> !standIn.table(table).comment.equals(BY_HAND), () -> {
      Process kiri = started.join();
      if (kill) {
        kiri.destroyForcibly();
      } else {
        kiri.destroy();
      }
      while (kiri.isAlive() && !project.read("output.txt").contains("Interrupted")) {
        LockSupport.parkNanos(10_000_000);
      }
    });
    Process kiri = project.start("doctor --probe " + table);
    started.complete(kiri);
    try {
      assertThat(kiri.waitFor(3, MINUTES)).isTrue();
    } finally {
      kiri.destroyForcibly();
    }
    return kiri;
  }

  private SeedTableName scratch(TableKind kind) {
    SeedTableName table = addTable("scratch", kind, List.of("a", "b", "c.d"), "");
    standIn.table(table).setOwner(StandInCatalog.KIRIS_GROUP);
    catalog.setComment(Spot.of(table), BY_HAND);
    catalog.setComment(Spot.of(table, "b"), BY_HAND);
    return table;
  }

  private void assertUntouched(SeedTableName table) {
    List<Spot> spots = List.of(Spot.of(table), Spot.of(table, "a"), Spot.of(table, "b"));
    assertThat(spots).map(catalog::comment).containsExactly(BY_HAND, "", BY_HAND);
    assertThat(spots).allMatch(spot -> catalog.tagsWithLedger(spot).isEmpty());
    assertThat(catalog.owner(table)).contains(StandInCatalog.KIRIS_GROUP);
    assertThat(StandInCatalog.clientFor(workspace, Metastore.ADMIN)
            .externalMetadata()
            .listExternalMetadata(new ListExternalMetadataRequest()))
        .isEmpty();
  }
}
