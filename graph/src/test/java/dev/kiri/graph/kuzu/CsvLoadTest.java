package dev.kiri.graph.kuzu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.graph.csv.CsvExport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvLoadTest {
  private static final List<String> COMMENTS = List.of(
      "</script> a | b \"double\" 'single' `tick`\nnext\r\nline, \\ \\\" å 😀 \0 end\\",
      "=1+1",
      "+1",
      "-1",
      "@SUM(A1)",
      " =1",
      "\t=1",
      "\n=1",
      "'",
      "''=1",
      "",
      " ",
      "NULL",
      "\"",
      "a;=1",
      "\r");

  @TempDir
  Path folder;

  @Test
  void textComesBackExactlyFromAQuery() {
    try (CypherGraph graph = Estates.open(folder, Estates.chain(COMMENTS, false))) {
      assertThat(Estates.ask(
              graph,
              "MATCH (a:Asset)-[:HAS_PROPERTY]->(p) WHERE p.value = a.comment RETURN a.comment"))
          .containsExactlyInAnyOrderElementsOf(COMMENTS);
    }
  }

  @Test
  void theScriptLoadsTheLatestExportIntoAFreshKuzuWithExactText() throws IOException {
    Path export = folder.resolve("export");
    CsvExport.write(Estates.acme(), export);
    CsvExport.write(Estates.chain(COMMENTS, false), export);

    List<Object> loaded = new ArrayList<>();
    try (Kuzu kuzu = Kuzu.create(folder.resolve("fresh.kuzu"))) {
      // Stands in for running the script from its folder.
      kuzu.execute("CALL file_search_path='" + export + "'");
      Files.readAllLines(export.resolve(CsvExport.SCRIPT)).forEach(kuzu::execute);
      try (Rows rows = kuzu.query(
          "MATCH (:Schema)-[:HAS_ASSET]->(a) WHERE a.urn IS NULL RETURN a.comment",
          Duration.ZERO)) {
        rows.forEachRemaining(loaded::addAll);
      }
    }

    assertThat(loaded).containsExactlyInAnyOrderElementsOf(COMMENTS);
    assertThat(export.resolve("nodes/Model.csv")).content(UTF_8).hasLineCount(1);
  }

  @Test
  void noCellIsAFormula() throws IOException {
    CsvExport.write(Estates.chain(COMMENTS, false), folder);

    try (CSVParser csv =
        CSVParser.parse(folder.resolve("nodes/Asset.csv"), UTF_8, CSVFormat.RFC4180)) {
      assertThat(csv.stream().flatMap(row -> row.stream()))
          .contains("'=1+1", "'@SUM(A1)")
          .noneMatch(cell -> cell.matches("(?s)\\s*[=+@-].*"));
    }
  }
}
