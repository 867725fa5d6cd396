package dev.kiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryCommandTest {
  private static final String TEXT = "=</script> | \"a\" 'b'\n\u001b[31m";
  private static final String DESCRIPTIONS =
      "MATCH (a:Asset) RETURN a.description AS text, a.reads AS reads, -1 AS n, [a.id] AS ids";

  @TempDir
  Path folder;

  @BeforeEach
  void createProject() throws IOException {
    Invocation.in(folder, "init");
    describeCustomerAs(TEXT);
  }

  @Test
  void textStaysTextInEveryFormat() throws IOException {
    JsonNode row = query(DESCRIPTIONS, "--format", "json").json().get(0);

    assertThat(row.get("text").asText()).isEqualTo(TEXT);
    assertThat(row.get("reads").isNull()).isTrue();
    assertThat(row.at("/ids/0").asText()).isEqualTo("unity.silver.customer");
    assertThat(query(DESCRIPTIONS).out().lines())
        .hasSize(2)
        .last()
        .isEqualTo("=</script> | \"a\" 'b'\\n\\u001b[31m  -      -1  [\"unity.silver.customer\"]");
    assertThat(query(DESCRIPTIONS, "--format", "csv").out())
        .isEqualTo("\"text\",\"reads\",\"n\",\"ids\"\n\"'" + TEXT.replace("\"", "\"\"")
            + "\",,\"-1\",\"[\"\"unity.silver.customer\"\"]\"\n");
  }

  @Test
  void aDecimalHasNoExponentInAnyFormat() {
    String cypher = "RETURN cast(0 AS DECIMAL(20,8)) AS zero, [cast(100 AS DECIMAL(5,2))] AS list";
    for (String format : List.of("text", "json", "csv")) {
      assertThat(query(cypher, "--format", format).out()).contains("0.00000000", "100.00");
    }
  }

  @Test
  void theAnswerFollowsAVariableThatPlacesATable() throws IOException {
    Files.writeString(contract(), """
        servers: [{server: unity, type: databricks, schema: "${SALES_SCHEMA}"}]
        """, StandardOpenOption.APPEND);

    for (String schema : List.of("sales_a", "sales_b")) {
      StringWriter out = new StringWriter();
      PrintWriter both = new PrintWriter(out);
      Kiri.run(
          List.of("graph", "query", "MATCH (a:Asset) RETURN a.id"),
          Map.of("SALES_SCHEMA", schema),
          folder,
          both,
          both);
      assertThat(out.toString()).contains("unity." + schema + ".customer");
    }
  }

  @Test
  void theAnswerFollowsTheContracts() throws IOException {
    assertThat(query(DESCRIPTIONS).err()).contains("1 row.");

    Files.delete(contract());
    Files.writeString(folder.resolve("contracts/other.yaml"), """
        apiVersion: v3.1.0
        kind: DataContract
        id: other
        version: 1.0.0
        status: active
        schema: [{name: other, description: Another., customProperties: [{property: kiri.layer, value: gold}]}]
        """);

    assertThat(query(DESCRIPTIONS).out()).contains("Another.").doesNotContain("customer");
  }

  @Test
  void aTableLongerThanAPageHasEveryRowAndOneHeader() {
    assertThat(query("UNWIND range(1, 10000) AS n RETURN n").out().lines())
        .hasSize(10_001)
        .startsWith("n", "1")
        .endsWith("10000");
  }

  @Test
  void aBadQueryGivesOneLineAndLeavesTheOutputFileAlone() throws IOException {
    Files.writeString(folder.resolve("answer"), "before");

    Invocation run = query("MATCH (t:Table)\nRETURN t", "-o", "answer");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("Asset and Attribute");
    assertThat(folder.resolve("answer")).hasContent("before");
  }

  @Test
  void printsTheModelAndAsksForAQueryOtherwise() {
    assertThat(query("--schema").out()).contains("(:Asset)-[:HAS_ATTRIBUTE]->(:Attribute)");
    assertThat(query().exitCode()).isEqualTo(2);
  }

  private void describeCustomerAs(String text) throws IOException {
    Files.writeString(
        contract(),
        Files.readString(contract())
            .replace("One row for each customer.", new ObjectMapper().writeValueAsString(text)));
  }

  private Path contract() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("contracts"))) {
      return files.filter(Files::isRegularFile).findFirst().orElseThrow();
    }
  }

  private Invocation query(String... arguments) {
    return Invocation.in(
        folder,
        Stream.concat(Stream.of("graph", "query"), Stream.of(arguments)).toArray(String[]::new));
  }
}
