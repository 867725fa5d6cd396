package dev.kiri.sandbox.commands;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.databricks.TableKind;
import dev.kiri.sandbox.fixture.Run;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A plan or a receipt is acted on whole or not at all. */
class SavedFilesTest extends StandInScenario {
  @Test
  void aPlanCutShortAtAnyLineIsAnError() {
    for (String cut : cutsOf(project.plan().exits(0).out())) {
      project.write("plan.ndjson", cut);

      assertSendsNoWrite(() ->
          assertThat(project.push("--plan", "plan.ndjson").exits(2).err()).contains("plan.ndjson"));
    }
  }

  @Test
  void aReceiptCutShortAtAnyLineIsAnError() {
    for (String cut : cutsOf(project.pushHandingOver().exits(0).out())) {
      project.write("receipt.ndjson", cut);

      assertSendsNoWrite(() -> project.undo("--no-dry-run", "--accept-risk").exits(2));
    }
  }

  @Test
  void aPlanThatNamesATableWhichTheRunDoesNotVisitIsAnError() {
    String plan = project.plan().exits(0).out();
    project.write("plan.ndjson", plan);
    project.write("unknown.ndjson", withRevenueElsewhere(plan));

    assertRejected(() -> project.push("--plan", "unknown.ndjson"));
    assertRejected(
        () -> project.push("--plan", "plan.ndjson", "--urn", "orders", "--urn", "customer"));
    assertRejected(
        () -> project.push("--plan", "plan.ndjson", "--type", "bronze", "--type", "silver"));
    project.addTargetKey("exclude: [\"*.gold.*\"]");
    assertRejected(() -> project.push("--plan", "plan.ndjson"));
  }

  @Test
  void aReceiptThatNamesATableWhichTheRunDoesNotVisitIsAnError() {
    String receipt = project.pushHandingOver().exits(0).out();

    project.write("receipt.ndjson", withRevenueElsewhere(receipt));
    assertRejected(() -> project.undo("--no-dry-run", "--accept-risk"));

    project.write("receipt.ndjson", receipt);
    project.addTargetKey("exclude: [\"*.gold.*\"]");
    assertRejected(() -> project.undo("--no-dry-run", "--accept-risk"));
  }

  /** No file of the process may pass 8 MB, and the plan has a record for each of 900 columns. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void readingAPlanTakesSpaceInProportionToIt() throws IOException {
    List<String> columns =
        IntStream.range(0, 900).mapToObj(number -> "c" + number).toList();
    addTable(
        "wide",
        TableKind.MANAGED,
        columns,
        columns.stream()
            .map(column -> "{name: %s, classification: internal}".formatted(column))
            .collect(joining(", ", "properties: [", "]")));
    project.write("plan.ndjson", project.plan().exits(0).out());
    ProcessBuilder check = project.process("catalog push --plan plan.ndjson");
    check.command().addAll(0, List.of("/bin/sh", "-c", "ulimit -f 16384; exec \"$@\"", "sh"));

    assertThat(check.start().onExit().join().exitValue())
        .as(project.read("output.txt"))
        .isZero();
  }

  private String withRevenueElsewhere(String records) {
    return records
        .replace(revenue.toString(), "elsewhere.gold.revenue")
        .replace("\"%s\",\"gold\"".formatted(revenue.catalog()), "\"elsewhere\",\"gold\"");
  }

  private void assertRejected(Supplier<Run> command) {
    assertSendsNoWrite(() -> assertThat(command.get().exits(2).err()).contains("gold.revenue"));
  }

  private static List<String> cutsOf(String file) {
    List<String> lines = file.lines().toList();
    assertThat(lines).hasSizeGreaterThan(3);
    return IntStream.range(1, lines.size())
        .mapToObj(count -> String.join("\n", lines.subList(0, count)) + "\n")
        .toList();
  }
}
