package dev.kiri.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImporterTest {
  @TempDir
  Path root;

  private Database database;

  @BeforeEach
  void open() throws IOException {
    Files.createDirectory(root.resolve("contracts"));
    Files.writeString(
        root.resolve("kiri.yml"),
        "name: test\ntargets: {unity: {type: unity-oss, host: 'http://127.0.0.1:1', catalog: main, schema: '{layer}'}}\n");
    database = Database.open(root.resolve("a b?/catalog.sqlite"), line -> {});
  }

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void skipsUnchangedFilesAndForgetsDeletedOnes() throws IOException {
    write("a", "bronze", "orders", "");
    write("b", "silver", "orders", "");
    write("c", "gold", "sales", "");
    assertThat(run().read()).isEqualTo(3);

    Files.delete(root.resolve("contracts/a.yaml"));
    write("c", "gold", "costs", "");

    assertThat(run()).isEqualTo(new ImportReport(1, 1, 1, List.of()));
    assertThat(urns()).containsExactly("kiri:asset:gold:costs", "kiri:asset:silver:orders");
  }

  @Test
  void aProjectWithoutContractFilesGetsAWarning() throws IOException {
    write("a", "gold", "sales", "");
    Files.move(root.resolve("contracts"), root.resolve("contract"));

    assertThat(run().problems())
        .singleElement()
        .satisfies(problem ->
            assertThat(problem.cause()).isEqualTo("there is no contract file in contracts"));
  }

  @Test
  void anEditThatKeepsSizeAndModificationTimeIsSeen() throws IOException {
    Path file = Files.setLastModifiedTime(write("a", "gold", "sales", ""), FileTime.fromMillis(0));
    run();
    Files.setLastModifiedTime(write("a", "gold", "costs", ""), Files.getLastModifiedTime(file));
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));

    run();

    assertThat(urns()).containsExactly("kiri:asset:gold:costs");
  }

  @Test
  void anImportWithAnErrorChangesNothing() throws IOException {
    write("a", "gold", "sales", "");
    run();
    write("a", "gold", "costs", "");
    write("b", "platinum", "broken", "");

    assertThatThrownBy(this::run)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("contracts/b.yaml");
    assertThat(urns()).containsExactly("kiri:asset:gold:sales");
  }

  @Test
  void aFileWhoseOwnerIsYetToLeaveIsNeverSkipped() throws IOException {
    Files.writeString(
        write("a", "gold", "sales", ""),
        "team: [{username: data@example.com, role: owner, dateOut: 2999-01-01}]\n",
        StandardOpenOption.APPEND);
    run();

    assertThat(run().read()).isEqualTo(1);
  }

  @Test
  void aChangedDomainReachesUnchangedFiles() throws IOException {
    write("a", "gold", "sales", "");
    run();
    Files.writeString(
        root.resolve("kiri.yml"),
        "domains: {shop: {default_classification: internal}}\n",
        StandardOpenOption.APPEND);

    run();

    assertThat(new StoredAssets(database).coverage()).isEqualTo(new ColumnCoverage(1, 1, 0, 0));
  }

  @Test
  void assetsThatWouldShareAUrnGetTheirFileUntilOneGoes() throws IOException {
    write("a", "gold", "sales", "");
    Path second = write("b", "gold", "sales", "");
    run();
    assertThat(urns())
        .containsExactly(
            "kiri:asset:gold:sales@contracts/a.yaml", "kiri:asset:gold:sales@contracts/b.yaml");

    Files.delete(second);
    run();
    assertThat(urns()).containsExactly("kiri:asset:gold:sales");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kiri:asset:bronze:orders#ID",
        "urn:kirimana:bronze:orders::id",
        "orders.id",
        "main.bronze.orders.id",
        "orders#id"
      })
  void lineageResolvesOnceItsUpstreamIsDescribed(String reference) throws IOException {
    write("b", "silver", "orders_clean", reference);
    if (reference.startsWith("main.")) {
      assertThat(run().problems()).as("a real table needs no contract").isEmpty();
    } else {
      assertThat(run().problems())
          .extracting(Problem::severity)
          .containsExactly(Problem.Severity.WARNING);
      assertThatThrownBy(() -> new Importer(
                  database, Project.load(root, Map.of(), List.of(() -> "unity-oss")))
              .run(true))
          .isInstanceOf(InvalidInputException.class);
    }

    write("a", "bronze", "orders", "");

    assertThat(run().problems()).isEmpty();
    StoredAssets assets = new StoredAssets(database);
    assertThat(assets.edgesInto(assets.named(List.of("orders_clean")).get(0)))
        .extracting(edge -> edge.upstream().urn(), Edge::upstreamColumn, Edge::column)
        .containsExactly(
            tuple("kiri:asset:bronze:orders", null, null),
            tuple("kiri:asset:bronze:orders", "id", "id"));
  }

  @Test
  void importingEditByEditGivesWhatOneFreshImportGives() throws IOException {
    Random random = new Random(1);
    List<String> names = List.of("orders", "sales", "costs", "users");
    for (int edit = 0; edit < 40; edit++) {
      String file = "f" + random.nextInt(5);
      if (random.nextInt(4) == 0) {
        Files.deleteIfExists(root.resolve("contracts/" + file + ".yaml"));
      } else {
        write(
            file,
            "gold",
            names.get(random.nextInt(4)),
            "kiri:asset:gold:%s%s#id"
                .formatted(
                    names.get(random.nextInt(4)),
                    random.nextBoolean() ? "" : "@contracts/f0.yaml"));
      }
      try (Database fresh = Database.open(root.resolve("fresh" + edit + ".sqlite"), line -> {})) {
        assertThat(outcomeOfImportInto(database))
            .as("after edit %s", edit)
            .isEqualTo(outcomeOfImportInto(fresh));
      }
    }
  }

  private List<?> outcomeOfImportInto(Database target) {
    try {
      List<Problem> problems = new Importer(
              target, Project.load(root, Map.of(), List.of(() -> "unity-oss")))
          .run(false)
          .problems();
      StoredAssets assets = new StoredAssets(target);
      return List.of(
          problems,
          assets.all().stream()
              .map(asset -> asset.urn()
                  + assets.edgesInto(asset).stream()
                      .map(edge -> edge.upstream().urn() + edge.column())
                      .toList())
              .toList());
    } catch (InvalidInputException invalid) {
      return invalid.problems();
    }
  }

  @Test
  void aThreePartNameInAnotherCatalogIsNotMistakenForOurs() throws IOException {
    write("a", "bronze", "orders", "");
    write("b", "gold", "sales", "other.bronze.orders.id");

    assertThat(run().problems()).isEmpty();
    StoredAssets assets = new StoredAssets(database);
    assertThat(assets.edgesInto(assets.named(List.of("sales")).get(0))).isEmpty();
  }

  @Test
  void anAmbiguousUpstreamIsAnErrorThatListsTheCandidates() throws IOException {
    write("a", "bronze", "orders", "");
    write("b", "silver", "orders", "");
    write("c", "gold", "sales", "orders.id");

    assertThatThrownBy(this::run)
        .isInstanceOfSatisfying(
            InvalidInputException.class,
            invalid -> assertThat(invalid.problems().get(0).fix())
                .contains("kiri:asset:bronze:orders, kiri:asset:silver:orders"));
  }

  @Test
  void aDamagedFileAndANewerOneAreNamedAsSuch() throws IOException, SQLException {
    Path damaged = Files.writeString(root.resolve("damaged.sqlite"), "not a database ".repeat(100));
    Path newer = root.resolve("newer.sqlite");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + newer);
        Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA user_version = 999");
    }

    assertThatThrownBy(() -> Database.open(damaged, line -> {}))
        .isInstanceOf(LocalCatalogException.class)
        .hasMessageContaining("is damaged");
    assertThatThrownBy(() -> Database.open(newer, line -> {}))
        .isInstanceOf(LocalCatalogException.class)
        .hasMessageContaining("newer kiri");
  }

  @Test
  void theVersionThatSkipsFlywayIsTheNewestMigration() {
    Flyway flyway = Flyway.configure()
        .dataSource("jdbc:sqlite:" + root.resolve("fresh.sqlite"), null, null)
        .locations("classpath:dev/kiri/migrations")
        .load();

    assertThat(flyway.migrate().targetSchemaVersion).isEqualTo(String.valueOf(Database.VERSION));
  }

  private ImportReport run() {
    return new Importer(database, Project.load(root, Map.of(), List.of(() -> "unity-oss")))
        .run(false);
  }

  private List<String> urns() {
    return new StoredAssets(database).all().stream().map(NamedAsset::urn).toList();
  }

  private Path write(String file, String layer, String name, String upstreamColumn)
      throws IOException {
    return Files.writeString(root.resolve("contracts/" + file + ".yaml"), """
        apiVersion: v3.1.0
        kind: DataContract
        domain: shop
        schema:
          - name: %s
            customProperties: [{property: kiri.layer, value: %s}]
            properties:
              - name: id
                customProperties: [%s]
        """.formatted(
            name,
            layer,
            upstreamColumn.isEmpty()
                ? ""
                : "{property: kiri.lineage.from_columns, value: '" + upstreamColumn + "'}"));
  }
}
