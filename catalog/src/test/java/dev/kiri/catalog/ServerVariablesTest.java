package dev.kiri.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Edge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerVariablesTest {
  private record Outcome(List<Problem> problems, List<String> upstreams) {}

  @TempDir
  Path root;

  @BeforeEach
  void writeProject() throws IOException {
    Files.createDirectory(root.resolve("contracts"));
    Files.writeString(
        root.resolve("kiri.yml"),
        "name: test\ntargets: {dev: {type: databricks, host: 'http://127.0.0.1:1', catalog: main, schema: gold}}\n");
    Files.writeString(root.resolve("contracts/orders.yaml"), """
        apiVersion: v3.1.0
        kind: DataContract
        servers: [{server: dev, type: databricks, catalog: main, schema: "${RAW:-${LANDING}}"}]
        schema: [{name: orders, properties: [{name: id}]}]
        """);
    Files.writeString(root.resolve("contracts/sales.yaml"), """
        apiVersion: v3.1.0
        kind: DataContract
        schema:
          - name: sales
            properties:
              - name: id
                customProperties: [{property: kiri.lineage.from_columns, value: main.raw.orders.id}]
        """);
  }

  @Test
  void aWarmDatabaseResolvesLineageAsAFreshOneDoes() throws InterruptedException {
    // Only files this old have stamps, with which an import can skip all of its work.
    Thread.sleep(2_100);
    List<Map<String, String>> environments = List.of(
        Map.of("RAW", "raw"),
        Map.of("RAW", "other"),
        Map.of("LANDING", "raw"),
        Map.of("LANDING", "other"),
        Map.of(),
        Map.of("RAW", "raw"));
    for (int step = 0; step < environments.size(); step++) {
      Map<String, String> environment = environments.get(step);
      Outcome warm = importInto("warm", environment);

      assertThat(warm).as("%s", environment).isEqualTo(importInto("fresh" + step, environment));
      assertThat(warm.upstreams().isEmpty()).isEqualTo(!environment.containsValue("raw"));
    }
  }

  @Test
  void onlyAVariableThatServersNameMakesANewRevision() {
    String first = revisionAfter(Map.of("RAW", "raw", "BUILD", "1"));

    assertThat(revisionAfter(Map.of("RAW", "raw", "BUILD", "2"))).isEqualTo(first);
    assertThat(revisionAfter(Map.of("RAW", "other", "BUILD", "2"))).isNotEqualTo(first);
  }

  @Test
  void theValueIsNotStored() throws IOException {
    importInto("warm", Map.of("RAW", "a_private_schema"));

    assertThat(Files.readString(root.resolve("warm"), ISO_8859_1))
        .contains("RAW")
        .doesNotContain("a_private_schema");
  }

  private String revisionAfter(Map<String, String> environment) {
    importInto("warm", environment);
    try (Database database = Database.open(root.resolve("warm"), line -> {})) {
      return new StoredAssets(database).revision();
    }
  }

  private Outcome importInto(String file, Map<String, String> environment) {
    try (Database database = Database.open(root.resolve(file), line -> {})) {
      ImportReport report = new Importer(
              database, Project.load(root, environment, List.of(() -> "databricks")))
          .run(false);
      StoredAssets assets = new StoredAssets(database);
      List<Edge> edges = assets.edgesInto(assets.named(List.of("sales")).get(0));
      return new Outcome(
          report.problems(), edges.stream().map(edge -> edge.upstream().urn()).toList());
    }
  }
}
