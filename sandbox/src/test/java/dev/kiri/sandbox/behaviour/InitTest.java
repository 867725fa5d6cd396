package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.databricks.StandInWarehouse;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Spot;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InitTest {
  @ParameterizedTest
  @MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
  void aNewProjectWorksWithNothingButVariablesSet(TargetUnderTest target, @TempDir Path folder) {
    LiveCatalog catalog = target.newCatalog();
    ProjectFolder project = new ProjectFolder(folder, catalog.environment());
    project.setVariable("DATABRICKS_WAREHOUSE_ID", StandInWarehouse.ID);
    project.setVariable("DATABRICKS_CATALOG", catalog.name());
    project.setVariable("ICEBERG_HOST", catalog.environment().getOrDefault("LAKE_HOST", ""));
    String type = catalog.targetKeys().lines().findFirst().orElseThrow().replace("type: ", "");

    project.kiri("init --type " + type).exits(0);

    assertThat(project.kiri("doctor").exits(0).out()).contains("drafts");
    project.plan().exits(0);

    if (target == TargetUnderTest.UNITY) {
      project.replace("kiri.yml", "catalog: unity", "catalog: " + catalog.name());
    }
    SeedTableName table = new SeedTableName(catalog.name(), "silver", "customer");
    catalog.createTable(
        table, List.of(SeedColumn.of("customer_id", "bigint"), SeedColumn.of("email", "string")));
    assertThat(project.kiri("doctor").exits(0).out()).doesNotContain("drafts");
    project.push().exits(0);
    project.verify().exits(0);
    assertThat(catalog.comment(Spot.of(table))).isEqualTo("One row for each customer.");
    assertThat(catalog.tags(Spot.of(table, "email"))).containsEntry("kiri_is_pii", "true");
  }
}
