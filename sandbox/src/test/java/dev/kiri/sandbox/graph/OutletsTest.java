package dev.kiri.sandbox.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.UnityClient;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.unity.SharedUnity;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;

/** From the real Unity server, through a pull, to every outlet of the graph. */
class OutletsTest {
  private static final String PASSWORD = "only-for-this-test";
  private static final String COMMENT = "</script> a | \"b\" 'c'\nnext line";

  @TempDir
  static Path neo4jFolder;

  private static Process neo4j;
  private static String neo4jUri;

  @TempDir
  Path folder;

  private final UnityCatalog catalog = new UnityCatalog();
  private ProjectFolder project;

  /** In a JVM of its own, as it needs other versions of the Unity server's libraries. */
  @BeforeAll
  static void startNeo4j() throws IOException {
    Path build = Checkout.ROOT.resolve("graph/target");
    String classPath = build.resolve("test-classes")
        + File.pathSeparator
        + Files.readString(build.resolve("test-classpath.txt"));
    Path log = neo4jFolder.resolve("errors.log");
    ProcessBuilder server = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "dev.kiri.graph.neo4j.Neo4jServer",
            neo4jFolder.toString(),
            PASSWORD)
        .redirectError(log.toFile());
    server.environment().put("CLASSPATH", classPath);
    neo4j = server.start();
    neo4jUri = neo4j
        .inputReader(UTF_8)
        .lines()
        .filter(line -> line.startsWith("bolt://"))
        .findFirst()
        .orElse(null);
    assertThat(neo4jUri).as(Files.readString(log)).isNotNull();
  }

  @AfterAll
  static void stopNeo4j() throws InterruptedException {
    neo4j.destroyForcibly().waitFor();
  }

  @BeforeEach
  void createProject() {
    project = ProjectFolder.create(folder, "outlets", catalog, "sales");
    project.setVariable("NEO4J_URI", neo4jUri);
    project.setVariable("NEO4J_PASSWORD", PASSWORD);
  }

  @Test
  void aDroppedTableLeavesSqliteKuzuNeo4jAndTheDocuments() throws Exception {
    SeedTableName kept = new SeedTableName(catalog.name(), "sales", "kept");
    SeedTableName dropped = new SeedTableName(catalog.name(), "sales", "dropped");
    catalog.createTable(kept, List.of(SeedColumn.of("id", "bigint")));
    catalog.createTable(dropped, List.of(SeedColumn.of("id", "bigint")));
    SharedUnity.CLIENT.setComment(kept, COMMENT);
    pullAndExport();
    assertThat(tablesByOutlet())
        .allSatisfy((outlet, tables) ->
            assertThat(tables).as(outlet).containsExactlyInAnyOrder("kept", "dropped"));

    catalog.dropTable(dropped);
    pullAndExport();

    assertThat(tablesByOutlet())
        .allSatisfy((outlet, tables) -> assertThat(tables).as(outlet).containsExactly("kept"));
    assertThat(project.filesUnder("documents"))
        .noneMatch(text -> text.contains("dropped") || text.contains("</script>"));
    assertThat(inNeo4j("MATCH (n) WHERE n.id CONTAINS 'dropped' RETURN n.id")).isEmpty();
    assertThat(inNeo4j("MATCH (t:Table) RETURN t.description")).containsExactly(COMMENT);
    assertThat(project.kiri("graph export --to html").exits(0).out())
        .contains("\\u003c/script> a | \\\"b\\\" 'c'\\nnext line")
        .doesNotContain(dropped.toString());
  }

  @Test
  void aDroppedVolumeLeavesNeo4jAndTheDocumentsAndItsNamesakeStays() {
    SeedTableName name = new SeedTableName(catalog.name(), "sales", "slips");
    catalog.createTable(name, List.of(SeedColumn.of("id", "bigint")));
    SharedUnity.CLIENT.createVolume(name);
    String both = "MATCH (:Schema)-->(n) WHERE n.name = 'slips' RETURN labels(n)[0]";
    pullAndExport();
    assertThat(inNeo4j(both)).containsExactlyInAnyOrder("Table", "Volume");
    assertThat(project.path("documents/volume." + name + ".md")).exists();

    SharedUnity.CLIENT.send("DELETE", UnityClient.API + "/volumes/" + name, null);
    pullAndExport();

    assertThat(inNeo4j(both)).containsExactly("Table");
    assertThat(project.path("documents/volume." + name + ".md")).doesNotExist();
    assertThat(project.path("documents/table." + name + ".md")).exists();

    catalog.dropTable(name);
    pullAndExport();
    assertThat(inNeo4j(both)).isEmpty();
  }

  @Test
  void aRefusedLoginIsSaidWithoutThePassword() {
    project.setVariable("NEO4J_PASSWORD", "not-the-password");

    assertThat(project.kiri("graph export --to neo4j --verbose").exits(1).err())
        .contains("refused the login")
        .doesNotContain("not-the-password");
  }

  private void pullAndExport() {
    project.kiri("catalog pull --catalog", catalog.name()).exits(0);
    project.kiri("graph export --to neo4j").exits(0);
    project.kiri("graph export --to markdown -o documents").exits(0);
    project.kiri("graph export --to csv -o csv").exits(0);
  }

  private Map<String, List<String>> tablesByOutlet() throws IOException, SQLException {
    return Map.of(
        "SQLite", inSqlite(),
        "Kuzu",
            project
                .kiri("graph query --format csv", "MATCH (a:Asset) RETURN a.name")
                .exits(0)
                .out()
                .lines()
                .skip(1)
                .map(name -> name.replace("\"", ""))
                .toList(),
        "Neo4j", inNeo4j("MATCH (t:Table) RETURN t.name"),
        "documents", inDocuments());
  }

  private List<String> inSqlite() throws SQLException {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(".kiri/catalog.sqlite"));
        Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery(
            "SELECT DISTINCT object_name FROM observed WHERE object_name <> ''")) {
      List<String> names = new ArrayList<>();
      while (rows.next()) {
        names.add(rows.getString(1));
      }
      return names;
    }
  }

  private List<String> inDocuments() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("documents"))) {
      return files
          .map(file -> file.getFileName().toString().split("\\."))
          .filter(parts -> parts[0].equals("table"))
          .map(parts -> parts[3])
          .toList();
    }
  }

  private static List<String> inNeo4j(String cypher) {
    Config quiet =
        Config.builder().withTelemetryDisabled(true).withLogging(Logging.none()).build();
    try (Driver driver =
        GraphDatabase.driver(neo4jUri, AuthTokens.basic("neo4j", PASSWORD), quiet)) {
      return driver.executableQuery(cypher).execute().records().stream()
          .map(row -> row.get(0).asString())
          .toList();
    }
  }
}
