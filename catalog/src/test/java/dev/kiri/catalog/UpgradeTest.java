package dev.kiri.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.store.Verification;
import dev.kiri.executor.store.VerifyScope;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
  @TempDir
  Path root;

  private Project project;

  @BeforeEach
  void writeProject() throws IOException {
    Files.writeString(root.resolve("kiri.yml"), "name: test\n");
    Files.writeString(
        Files.createDirectory(root.resolve("contracts")).resolve("t.yaml"),
        "{apiVersion: v3.1.0, kind: DataContract, schema: [{name: t}]}");
    project = Project.load(root, Map.of(), List.of(() -> "unity-oss"));
  }

  @Test
  void aVersionThreeDatabaseKeepsWhatItHeldAndClaimsNoScope() throws SQLException {
    Path file = versionThree();

    try (Database database = Database.open(file, line -> {})) {
      StoredObservations state = new StoredObservations(database, "prod");
      PullInfo pull = state.info().orElseThrow();
      Verification drift = state.verifications().get(ObjectId.ofTable("c", "s", "t"));

      assertThat(new StoredAssets(database).count()).isEqualTo(1);
      assertThat(state.all(ObservationKind.TABLES, Observed.Table.class))
          .extracting(Observed::place)
          .containsExactly(ObjectId.ofTable("c", "s", "t"));
      assertThat(pull.inFull().test(ObservationKind.TABLES, ObjectId.ofCatalog("c")))
          .isTrue();
      assertThat(pull.extents()).isEqualTo(PullExtents.NONE);
      assertThat(drift.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.STALE);
      assertThat(drift.scope()).isEqualTo(VerifyScope.NOTHING);
      assertThat(new Importer(database, project).run(false).read())
          .as("files read again, for their variables")
          .isEqualTo(1);
    }
  }

  @Test
  void aDottedNameIsCutWhereItsTableWasReadOrElseAtItsLastDot() throws SQLException {
    Path file = versionThree(
        "INSERT INTO observed VALUES ('prod', 'tables', 'c.s.t.v2', 'c', 's', 't.v2', NULL, 'hash', '{}')",
        """
        INSERT INTO drift VALUES ('prod', 'c.s.t.v2', '[]'), ('prod', 'c.a.b.t', '[]'),
          ('prod', 'c.a.b.*', '[]'), ('prod', 'c.*.*', '[]'), ('prod', '*.*.*', '[]')""");

    try (Database database = Database.open(file, line -> {})) {
      assertThat(new StoredObservations(database, "prod").verifications())
          .containsOnlyKeys(
              ObjectId.ofTable("c", "s", "t"),
              ObjectId.ofTable("c", "s", "t.v2"),
              ObjectId.ofTable("c", "a.b", "t"),
              ObjectId.ofSchema("c", "a.b").as(ObjectKind.LISTING),
              ObjectId.ofCatalog("c").as(ObjectKind.LISTING),
              ObjectId.ROOT.as(ObjectKind.LISTING));
    }
  }

  private Path versionThree(String... moreRows) throws SQLException {
    Path imported = root.resolve("imported.sqlite");
    try (Database database = Database.open(imported, line -> {})) {
      new Importer(database, project).run(false);
    }
    Path file = root.resolve("old.sqlite");
    Flyway.configure()
        .dataSource("jdbc:sqlite:" + file, null, null)
        .locations("classpath:dev/kiri/migrations")
        .target("3")
        .load()
        .migrate();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      for (String sql : List.of(
          "PRAGMA user_version = 3",
          "ATTACH '" + imported + "' AS imported",
          "INSERT INTO import_state SELECT fingerprint, revision, stamps FROM imported.import_state",
          "INSERT INTO contract_file SELECT * FROM imported.contract_file",
          "INSERT INTO asset SELECT * FROM imported.asset",
          """
          INSERT INTO live_target VALUES ('prod', 'host', 'unity-oss', '', '2026-01-01T00:00:00Z',
            '2026-01-02T00:00:00Z',
            '{"read":{"TABLES":[{"catalog":"c","schema":"","object":""}]},"unread":[]}')""",
          "INSERT INTO observed VALUES ('prod', 'tables', 'c.s.t', 'c', 's', 't', NULL, 'hash', '{\"place\":{\"catalog\":\"c\",\"schema\":\"s\",\"object\":\"t\"}}')",
          """
          INSERT INTO drift VALUES ('prod', 'c.s.t',
            '[{"kind":"STALE","field":"comment","expected":"a","actual":"b","blocks":false}]')""")) {
        statement.execute(sql);
      }
      for (String sql : moreRows) {
        statement.execute(sql);
      }
    }
    return file;
  }
}
