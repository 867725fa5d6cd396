package dev.kiri.cli;

import static dev.kiri.cli.DeltaFolder.field;
import static dev.kiri.cli.DeltaFolder.metadata;
import static dev.kiri.cli.DeltaFolder.protocol;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.catalog.OpenProject;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.config.Project;
import dev.kiri.graph.kuzu.CypherGraph;
import dev.kiri.graph.kuzu.Rows;
import dev.kiri.targets.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaCopyTest extends DeltaScenario {
  @Test
  void keepsEveryType() throws IOException {
    writeEveryType();

    kiri(0, "graph", "copy", "t", "--into", "Sample");

    assertThat(
            kiri(0, "graph", "query", "MATCH (n:Sample) RETURN n ORDER BY n._row", "--format=json")
                .json())
        .isEqualTo(DeltaFolder.JSON.readTree("""
            [{"n": {"_label": "Sample", "_row": 1, "yes": true, "b": -128, "s": 300, "i": 7,
              "l": -9223372036854775808, "f": 0.1, "d": 1e-300, "price": -0.05,
              "text": "'å\\",\\r\\n\\\\", "bytes": "AP8=", "day": "1969-12-31",
              "at": "1969-12-31T23:59:59.999999Z", "wall": "1970-01-01T00:01:00Z",
              "list": "[\\"1970-01-02\\"]", "map": "{\\"k\\":2}", "nest": "{\\"x\\":3}"}},
             {"n": {"_label": "Sample", "_row": 2}}]
            """));
  }

  @Test
  void keepsSmallNegativeDecimals() throws IOException {
    List<Long> unscaled = List.of(-5L, -50L, -500L, -5000L, -50000L, 5L);
    delta.commit(
        protocol(),
        metadata(Map.of(), List.of(), field("d", "decimal(18,4)")),
        delta.add(
            "a.parquet",
            "optional int64 d (DECIMAL(18,4));",
            Map.of(),
            unscaled.size(),
            (row, at) -> row.append("d", unscaled.get(at))));

    kiri(0, "graph", "copy", "t", "--into=Price");

    assertThat(query("MATCH (n:Price) RETURN n.d ORDER BY n._row"))
        .containsExactly("-0.0005", "-0.0050", "-0.0500", "-0.5000", "-5.0000", "0.0005");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      decimal(38,18) | 0.000000000000000000                      | 0.000000000000000000
      decimal(38,18) | -0.000000000000000050                     | -0.000000000000000050
      decimal(38,18) | -99999999999999999999.999999999999999999  | -99999999999999999999.999999999999999999
      decimal(38,0)  | -99999999999999999999999999999999999999   | -99999999999999999999999999999999999999
      decimal(4,4)   | -0.0500                                   | -0.0500
      decimal(4,2)   | -1.05                                     | -1.05
      date           | 0001-01-01                                | 0001-01-01
      date           | 9999-12-31                                | 9999-12-31
      date           | 1500-01-01                                | 1500-01-01
      timestamp      | 9999-12-31 23:59:59.999999                | 9999-12-31T23:59:59.999999Z
      timestamp      | 0001-01-01 00:00:00                       | 0001-01-01T00:00:00Z
      timestamp      | 2024-03-31 02:30:00                       | 2024-03-31T02:30:00Z
      """)
  void scanAndCopyKeepAnExtremeValue(String type, String logged, String expected)
      throws IOException {
    delta.commit(
        protocol(),
        metadata(Map.of(), List.of("v"), field("id", "long"), field("v", type)),
        delta.add(
            "a.parquet",
            "optional int64 id;",
            Map.of("v", logged),
            1,
            (row, at) -> row.append("id", 1L)));
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Stockholm"));

    assertThat(scan("--columns=v")).containsExactly(expected);
    kiri(0, "graph", "copy", "t", "--into=Edge");
    assertThat(query("MATCH (n:Edge) RETURN n.v")).containsExactly(expected);
  }

  @Test
  void keepsAwkwardTextAndNumbers() throws IOException {
    List<String> texts = List.of("", " a ", "NULL", "=1", "a\0b", "\r", "😀\"\"");
    List<Double> numbers = List.of(
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        0.1,
        1e22,
        Double.MAX_VALUE,
        -2.5);
    delta.commit(
        protocol(),
        metadata(Map.of(), List.of(), field("text", "string"), field("d", "double")),
        delta.add(
            "a.parquet",
            "optional binary text (STRING); optional double d;",
            Map.of(),
            texts.size(),
            (row, at) -> row.append("text", texts.get(at)).append("d", numbers.get(at))));

    kiri(0, "graph", "copy", "t", "--into=Odd", "--key=text");

    JsonNode rows = kiri(
            0,
            "graph",
            "query",
            "MATCH (n:Odd) RETURN n.text AS t, n.d AS d ORDER BY n._row",
            "--format=json")
        .json();
    assertThat(rows.findValuesAsText("t")).isEqualTo(texts);
    assertThat(rows.findValuesAsText("d").stream().map(Double::valueOf).toList())
        .isEqualTo(numbers);
  }

  @Test
  void nodesSurviveARebuildAndAFailedCopy() throws IOException {
    createWithIds();
    kiri(0, "graph", "copy", "t", "--into=Order", "--key=id");
    assertThat(query("MATCH (n:`Order`) RETURN count(n)")).containsExactly("0");
    delta.commit(ids("a.parquet", 1, 2));
    kiri(0, "graph", "copy", "t", "--into=Order", "--key=id");

    delta.commit(ids("b.parquet", 2, 2));
    assertThat(kiri(2, "graph", "copy", "t", "--into=Order", "--key=id").err())
        .contains("the key 'id' has the duplicate value 2");
    Files.delete(delta.root.resolve("a.parquet"));
    kiri(3, "graph", "copy", "t", "--into=Order");

    String ids = "MATCH (n:`Order`), (t:Target) RETURN n.id ORDER BY n.id";
    assertThat(query(ids)).containsExactly("1", "2");
    try (Stream<Path> files = Files.walk(project.resolve(".kiri"))) {
      List<Path> databases =
          files.filter(path -> path.toString().matches(".*\\.(kuzu|sqlite.*)")).toList();
      assertThat(databases).isNotEmpty();
      for (Path file : databases) {
        Files.delete(file);
      }
    }
    assertThat(query(ids)).containsExactly("1", "2");
  }

  @Test
  void refusesAKeyWithNulls() throws IOException {
    writeEveryType();

    assertThat(kiri(2, "graph", "copy", "t", "--into=Sample", "--key=i").err())
        .contains("the key 'i' is null");
  }

  @Test
  void namesStayNames() throws IOException {
    writePeople();

    kiri(
        0,
        "graph",
        "copy",
        "t",
        "--into=Person",
        "--columns=id=a INT64); DROP TABLE Asset; //,city=order");

    assertThat(query(
            "MATCH (p:Person) RETURN max(p.`a INT64); DROP TABLE Asset; //`), min(p.`order`)"))
        .containsExactly("2,Oslo");
    assertThat(query("MATCH (a:Asset) RETURN count(a)")).containsExactly("0");
    for (String label : List.of("asset", "FLOWS_TO", "../x", "a`b", "")) {
      assertThat(kiri(2, "graph", "copy", "t", "--into", label).err()).contains("label");
    }
    for (String name : List.of("a`b", "_ID", "_row")) {
      assertThat(
              kiri(2, "graph", "copy", "t", "--into=P", "--columns=id=" + name).err())
          .contains("cannot be a property's name");
    }
  }

  @Test
  void theMetadataGraphHoldsNoCopiedRow() throws IOException {
    writePeople();
    kiri(0, "graph", "copy", "t", "--into=Person");
    assertThat(query("CALL show_tables() RETURN name")).contains("Person");

    Project loaded = Project.load(project, Map.of(), Targets.PROVIDERS);
    List<Object> labels = new ArrayList<>();
    try (OpenGraph graph =
            OpenGraph.open(loaded, null, () -> OpenProject.open(loaded, null, false, line -> {}));
        CypherGraph metadata = graph.cypher();
        Rows rows = metadata.query("CALL show_tables() RETURN name", Duration.ZERO)) {
      rows.forEachRemaining(labels::addAll);
    }

    assertThat(labels).contains("Asset").doesNotContain("Person");
  }
}
