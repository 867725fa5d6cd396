package dev.kiri.sandbox.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.unity.SharedUnity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unity Catalog's own sample tables, found through its real server. */
class DeltaSamplesTest {
  @TempDir
  static Path folder;

  private static ProjectFolder project;

  @BeforeAll
  static void registerTheSamples() throws IOException {
    Path samples = Checkout.shared("delta");
    SharedUnity.CLIENT.createCatalog("unity");
    SharedUnity.CLIENT.createSchema("unity", "default");
    register(
        samples, "numbers", SeedColumn.of("as_int", "int"), SeedColumn.of("as_double", "double"));
    register(
        samples,
        "user_countries",
        SeedColumn.of("first_name", "string"),
        SeedColumn.of("age", "bigint"),
        SeedColumn.of("country", "string").partitionedAt(0));
    project = new ProjectFolder(folder, Map.of());
    project.write("kiri.yml", """
        name: samples
        default_target: unity
        targets:
          unity: {type: unity-oss, host: "%s", catalog: unity, schema: default}
        """.formatted(SharedUnity.SERVER.uri()));
    Files.createDirectory(folder.resolve("contracts"));
  }

  @Test
  void scansNumbers() {
    Run scan = project.kiri("graph scan unity.default.numbers --format csv").exits(0);

    assertThat(scan.out().replace("\"", "").lines().toList())
        .hasSize(16)
        .startsWith("as_int,as_double", "564,188.75535598441473")
        .endsWith("958,509.3712727285101");
  }

  @Test
  void copiesAPartitionedTableMaskedByItsLiveMarks() {
    SharedUnity.CLIENT.setProperty(
        new SeedTableName("unity", "default", "user_countries"),
        "kiri.column.first_name.kiri_is_pii",
        "true");

    project.kiri("graph copy user_countries --into Person").exits(0);

    Run query = project.kiri(
        "graph query --format csv",
        "MATCH (p:Person) RETURN p.country AS c, p.first_name, count(*) ORDER BY c");
    assertThat(query.exits(0).out().replace("\"", "").lines().skip(1))
        .containsExactly("Austria,***,8", "Belgia,***,9", "Serbia,***,13");
  }

  /** The server takes only locations under its own folder, so a link there leads to the sample. */
  private static void register(Path samples, String table, SeedColumn... columns)
      throws IOException {
    SeedTableName name = new SeedTableName("unity", "default", table);
    Path link = Path.of("target", "unity", "tables", name.toString());
    Files.deleteIfExists(link);
    SharedUnity.CLIENT.createTable(name, List.of(columns));
    Files.createSymbolicLink(link, samples.resolve(table));
  }
}
