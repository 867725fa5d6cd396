package dev.kiri.graph.kuzu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.graph.Estate;
import dev.kiri.graph.model.Projection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CypherGraphTest {
  private static final String NAMES = "MATCH (a:Asset) RETURN a.name ORDER BY a.name";

  @TempDir
  Path folder;

  @Test
  void aStaleGraphIsRebuiltWithoutItsDroppedTableWhileAReaderGoesOn() throws IOException {
    try (CypherGraph old = Estates.open(folder, tables(2, false));
        CypherGraph same = Estates.open(folder, tables(5, false));
        CypherGraph fresh =
            CypherGraph.open(folder, "prod", "two", () -> Projection.of(tables(1, false)))) {
      assertThat(Estates.ask(fresh, NAMES)).containsExactly("t0");
      assertThat(Estates.ask(same, NAMES)).containsExactly("t0", "t1");
      assertThat(Estates.ask(old, NAMES)).containsExactly("t0", "t1");
    }
    assertThat(databases()).hasSize(1);
  }

  @Test
  void aDamagedFileAndTheDraftOfAKilledRunAreReplaced() throws IOException {
    Estates.open(folder, tables(2, false)).close();
    Files.writeString(databases().get(0), "not a database");
    Files.writeString(folder.resolve("prod/killed.kuzu.partial"), "half");

    try (CypherGraph graph = Estates.open(folder, tables(2, false))) {
      assertThat(Estates.ask(graph, NAMES)).containsExactly("t0", "t1");
    }
    assertThat(databases()).hasSize(1);
  }

  @Test
  void anOpenPathIsFollowedFarPastThirtyHops() {
    try (CypherGraph graph = Estates.open(folder.resolve("it's [a] folder"), tables(300, false))) {
      for (String hops : List.of("*", "* SHORTEST")) {
        assertThat(Estates.ask(
                graph,
                "MATCH (:Asset {name: 't0'})-[p:FLOWS_TO" + hops
                    + "]->(b) RETURN count(*), max(length(p))"))
            .containsExactly("299|299");
      }
    }
  }

  @Test
  void anOpenPathOnACycleAsksForABound() {
    try (CypherGraph graph = Estates.open(folder, tables(40, true))) {
      String query = "MATCH (:Asset {name: 't0'})-[:FLOWS_TO%s]->(b) RETURN count(*)";

      assertThatThrownBy(() -> Estates.ask(graph, query.replace("%s", "*")))
          .hasMessageContaining("cycle")
          .hasMessageContaining("[:FLOWS_TO* SHORTEST 1..100]");
      assertThat(Estates.ask(graph, query.replace("%s", "* SHORTEST 1..100")))
          .containsExactly("39");
    }
  }

  @Test
  void anEdgeWithNoDirectionIsRefusedWhereATableFlowsIntoItself() {
    try (CypherGraph graph = Estates.open(folder, tables(1, true))) {
      assertThatThrownBy(() -> Estates.ask(graph, "MATCH (a:Asset)--(b) RETURN b.id"))
          .hasMessageContaining("from c.s.t0 to itself");
      assertThat(Estates.ask(graph, "MATCH (a:Asset)-[:HAS_ASSET]-(b) RETURN b.id"))
          .containsExactly("c.s");
    }
  }

  @Test
  void aQueryStopsAtItsTimeLimitAndTheNextOneRuns() {
    try (CypherGraph graph = Estates.open(folder, tables(200, false))) {
      String endless = "MATCH (a:Asset), (b:Asset), (c:Asset), (d:Asset), (e:Asset)"
          + " WHERE concat(a.id, b.id, c.id, d.id, e.id) = 'x' RETURN count(*)";

      assertThatThrownBy(() -> graph.query(endless, Duration.ofMillis(50)))
          .hasMessageContaining("time limit of 50 ms");
      assertThat(Estates.ask(graph, NAMES)).hasSize(200);
    }
  }

  @Test
  void aQueryStopsAtItsMemoryLimitAndTheSpellingThatItIsGivenRuns() {
    System.setProperty(Kuzu.MEMORY_PROPERTY, "128");
    try (CypherGraph graph = Estates.open(folder, Estates.diamonds(30))) {
      String query = "MATCH (:Asset {name: 't0'})-[:FLOWS_TO%s]->(b) RETURN DISTINCT b.id";

      assertThatThrownBy(() -> Estates.ask(graph, query.replace("%s", "*")))
          .hasMessageContaining("more than its 128 MB")
          .hasMessageContaining("[:FLOWS_TO* SHORTEST 1..100]");
      assertThat(Estates.ask(graph, query.replace("%s", "* SHORTEST 1..100"))).hasSize(90);
    } finally {
      System.clearProperty(Kuzu.MEMORY_PROPERTY);
    }
  }

  private static Estate tables(int count, boolean cycle) {
    return Estates.chain(Collections.nCopies(count, ""), cycle);
  }

  private List<Path> databases() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("prod"))) {
      return files.filter(file -> !file.endsWith("lock")).toList();
    }
  }
}
