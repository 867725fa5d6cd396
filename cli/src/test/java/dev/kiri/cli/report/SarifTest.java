package dev.kiri.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Gate;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.PlanCounts;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SarifTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Location AT = new Location("a.yaml", 1);

  @Test
  void aFingerprintFollowsTheSubjectAndNotItsLine() throws IOException {
    List<String> hashes = run(List.of(
            plan("a", Finding.Kind.MISSING, AT),
            plan("a", Finding.Kind.MISSING, new Location("a.yaml", 9)),
            plan("b", Finding.Kind.MISSING, AT)))
        .findValuesAsText("primaryLocationLineHash");

    assertThat(hashes).hasSize(3);
    assertThat(hashes.get(0)).isEqualTo(hashes.get(1)).isNotEqualTo(hashes.get(2));
  }

  @Test
  void tooManyFindingsAreCutAndNoErrorMakesWayForANote() throws IOException {
    List<ObjectPlan> plans =
        new ArrayList<>(Collections.nCopies(25_001, plan("a", Finding.Kind.FOREIGN, AT)));
    plans.add(plan("b", Finding.Kind.MISSING, AT));

    assertCutWithTheErrorLast(run(plans));
  }

  @Test
  void soAreTooManyProblems() throws IOException {
    List<Problem> problems =
        new ArrayList<>(Collections.nCopies(25_001, Problem.warning(AT, "odd", "look")));
    problems.add(Problem.error(AT, "wrong", "mend"));
    StringWriter out = new StringWriter();

    Sarif.write(problems, "", out);

    assertCutWithTheErrorLast(JSON.readTree(out.toString()).at("/runs/0"));
  }

  private static void assertCutWithTheErrorLast(JsonNode run) {
    assertThat(run.path("results").size()).isEqualTo(25_000);
    assertThat(run.at("/results/24999/level").asText()).isEqualTo("error");
    assertThat(run.path("invocations").toString()).contains("25000 of 25002");
  }

  private static ObjectPlan plan(String table, Finding.Kind kind, Location at) {
    return ObjectPlan.only(
        ObjectId.ofTable("c", "s", table), null, Finding.ofObject(kind, at, "why"));
  }

  private static JsonNode run(List<ObjectPlan> plans) throws IOException {
    StringWriter out = new StringWriter();
    Sarif.write(
        new DriftReport(
                "test", plans, PlanCounts.NONE, new Gate(Set.of(Finding.Kind.MISSING), false), "")
            .toReport(),
        out);
    return JSON.readTree(out.toString()).at("/runs/0");
  }
}
