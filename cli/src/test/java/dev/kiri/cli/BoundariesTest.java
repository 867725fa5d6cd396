package dev.kiri.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundariesTest {
  private static final JavaClasses KIRI = new ClassFileImporter()
      .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
      .importPackages("dev.kiri");

  @Test
  void modulesUseOnlyWhatLiesBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("contracts")
        .definedBy("dev.kiri.contracts..")
        .layer("planner")
        .definedBy("dev.kiri.planner..")
        .layer("executor")
        .definedBy("dev.kiri.executor..")
        .layer("targets")
        .definedBy("dev.kiri.targets..")
        .layer("catalog")
        .definedBy("dev.kiri.catalog..")
        .layer("graph")
        .definedBy("dev.kiri.graph..")
        .layer("cli")
        .definedBy("dev.kiri.cli..")
        .whereLayer("contracts")
        .mayNotAccessAnyLayer()
        .whereLayer("planner")
        .mayOnlyAccessLayers("contracts")
        .whereLayer("executor")
        .mayOnlyAccessLayers("planner", "contracts")
        .whereLayer("graph")
        .mayOnlyAccessLayers("catalog", "targets", "executor", "planner", "contracts")
        .whereLayer("targets")
        .mayOnlyAccessLayers("executor", "planner", "contracts")
        .whereLayer("catalog")
        .mayOnlyAccessLayers("executor", "planner", "contracts")
        .check(KIRI);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.kiri.(*).(*)..").should().beFreeOfCycles().check(KIRI);
  }

  @Test
  void thePlannerDoesNoIoAndReadsNoClock() {
    noClasses()
        .that()
        .resideInAPackage("dev.kiri.planner..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio..", "java.net..", "java.sql..", "java.time..")
        .check(KIRI);
  }

  @Test
  void thePlannerNamesNoTarget() throws IOException {
    try (Stream<Path> files =
        Files.walk(Path.of(System.getProperty("kiri.checkout"), "planner/src/main"))) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file)
              .content(UTF_8)
              .doesNotContainPattern("(?i)databricks|unity|iceberg"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "okhttp3..,dev.kiri.targets..",
    "org.jooq..,dev.kiri.catalog..",
    "java.sql..,dev.kiri.catalog..",
    "com.kuzudb..,dev.kiri.graph.kuzu..",
    "io.delta..,dev.kiri.graph.delta..",
    "picocli..,dev.kiri.cli..",
    "dev.kiri.targets.unity..,dev.kiri.targets..",
    "dev.kiri.targets.iceberg..,dev.kiri.targets..",
    "dev.kiri.targets.databricks..,dev.kiri.targets..",
    "com.databricks..,dev.kiri.targets.databricks.."
  })
  void eachLibraryAndTargetStaysInItsModule(String used, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used)
        .check(KIRI);
  }
}
