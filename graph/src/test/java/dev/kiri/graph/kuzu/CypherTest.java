package dev.kiri.graph.kuzu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These statements go to the screen alone, and never to Kuzu. */
class CypherTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSTALL fts",
        "/* MATCH */ install fts",
        "EXPLAIN INSTALL fts",
        "LOAD EXTENSION fts",
        "LOAD FROM 'a.csv' RETURN *",
        "WITH 1 AS x LOAD/**/FROM 'a.csv' RETURN *",
        "UNWIND [1] AS x LOAD WITH HEADERS (a STRING) FROM 'a.csv' RETURN a",
        "COPY (RETURN 1) TO 'a.csv'",
        "EXPORT DATABASE 'a'",
        "ATTACH 'a' AS b (dbtype kuzu)",
        "CALL read_csv_serial('a.csv') RETURN *",
        "CALL `read_csv_serial`('a.csv') RETURN *",
        "CALL var_length_extend_max_depth=2"
      })
  void whatReachesOutsideTheGraphIsRefused(String statement) {
    assertThatThrownBy(() -> Cypher.screen(statement)).hasMessageContaining("only reads the graph");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-[:F*]->",
        "<-[e:F *]-",
        "-[:F*2..]->",
        "-[:F*..]->",
        "-[ :F* ALL SHORTEST ]->",
        "-[:F* (r, n | WHERE n.id IN ['a'])]->",
        "-[:F*1..2]->()-[:F* /* 3 */]->"
      })
  void aPathWithNoUpperBoundIsSeen(String path) {
    assertThat(Cypher.screen("MATCH (a)" + path + "(b) RETURN b").openPaths())
        .containsExactly(new Cypher.OpenPath(":F", true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-[:F]->",
        "-[*3]-",
        "-[:F*..5]->",
        "-[:F* SHORTEST 1 .. 50]->",
        "-[:F {n: 2 * x}]->"
      })
  void aBoundedPathIsLeftAlone(String path) {
    assertThat(Cypher.screen("MATCH (a)" + path + "(b) RETURN count(*), [a.n * b.n]")
            .openPaths())
        .isEmpty();
  }
}
