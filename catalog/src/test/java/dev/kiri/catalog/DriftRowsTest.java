package dev.kiri.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.store.Verification;
import dev.kiri.executor.store.VerifyScope;
import dev.kiri.planner.Finding;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriftRowsTest {
  private static final ObjectId TABLE = ObjectId.ofTable("c", "s", "t");

  @TempDir
  Path folder;

  @Test
  void noSecretIsStored() {
    Finding tag = new Finding(
        Finding.Kind.FOREIGN, null, "tag:password", null, "hunter2", null, "pwd=hunter2", false);

    assertThat(storedOf(Map.of(TABLE, tag)).get(TABLE).findings())
        .singleElement()
        .asString()
        .doesNotContain("hunter2");
  }

  @Test
  void objectsThatShareADottedNameAreKeptApart() {
    List<ObjectId> namesakes = List.of(
        ObjectId.ofTable("c", "s", "t.u"),
        ObjectId.ofTable("c", "s.t", "u"),
        ObjectId.ofSchema("c", "s.t.u"),
        ObjectId.ofTable("c", "s.t", "u").as(ObjectKind.VOLUME));

    assertThat(storedOf(namesakes.stream()
            .collect(Collectors.toMap(
                id -> id, id -> Finding.ofObject(Finding.Kind.MISSING, null, "gone")))))
        .containsOnlyKeys(namesakes);
  }

  private Map<ObjectId, Verification> storedOf(Map<ObjectId, Finding> findings) {
    try (Database database = Database.open(folder.resolve("catalog.sqlite"), line -> {})) {
      return database.write(sql -> {
        sql.execute(
            "INSERT INTO live_target (name, host, platform, metastore_id, coverage) VALUES ('prod', '', '', '', '')");
        DriftRows rows = new DriftRows(sql, "prod");
        findings.forEach((id, finding) -> rows.put(
            Map.of(id, Verification.of(VerifyScope.NOTHING, List.of(finding), Instant.EPOCH))));
        return rows.of(findings.keySet());
      });
    }
  }
}
