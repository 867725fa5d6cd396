package dev.kiri.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What one kiri command printed, and how it ended. */
record Run(List<String> arguments, int exitCode, String out, String err) {
  /** Asserts the exit code, and shows all the output if it is another. */
  Run exits(int expected) {
    assertThat(exitCode)
        .as("exit code of kiri %s%n%s%s", String.join(" ", arguments), err, out)
        .isEqualTo(expected);
    assertThat(err).doesNotContain("\tat ");
    return this;
  }

  /** The records of a plan or a receipt. */
  List<JsonNode> records() {
    return out.lines().map(Json::parse).toList();
  }

  List<JsonNode> recordsFor(TableName table) {
    return records().stream()
        .filter(call -> call.path("target_urn").asText().equals(table.toString()))
        .toList();
  }

  List<JsonNode> changes() {
    return records().stream()
        .flatMap(call -> call.path("changes").valueStream())
        .toList();
  }

  /** The table names that the records touch, without catalog and schema. */
  Set<String> tables() {
    return records().stream().map(Run::tableOf).collect(Collectors.toSet());
  }

  List<JsonNode> findings() {
    return Json.parse(out).required("findings").valueStream().toList();
  }

  /** Each finding as "kind table[#column] [field]". */
  List<String> findingLines() {
    return findings().stream()
        .map(finding -> finding.path("kind").asText() + " " + tableOf(finding)
            + (finding.hasNonNull("column") ? "#" + finding.path("column").asText() : "")
            + (finding.hasNonNull("field") ? " " + finding.path("field").asText() : ""))
        .toList();
  }

  /** The findings as "kind table", each once. */
  Set<String> findingsByTable() {
    return findings().stream()
        .map(finding -> finding.path("kind").asText() + " " + tableOf(finding))
        .collect(Collectors.toSet());
  }

  private static String tableOf(JsonNode node) {
    return node.path("target_urn").asText().replaceFirst(".*\\.", "");
  }
}
