package dev.kiri.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.kiri.targets.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoundariesTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("kiri.checkout"));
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

  /**
   * A module's root package is a slice like any other. What jOOQ generates is not kiri's to shape.
   */
  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.kiri.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(resideInAPackage("dev.kiri.catalog.schema.."), alwaysTrue())
        .check(KIRI);
  }

  @Test
  void noTargetUsesAnother() {
    List<String> homes = Targets.PROVIDERS.stream()
        .map(provider -> provider.getClass().getPackageName())
        .toList();

    assertThat(homes)
        .hasSizeGreaterThan(1)
        .doesNotHaveDuplicates()
        .allSatisfy(home -> noClasses()
            .that()
            .resideOutsideOfPackage(home)
            .and()
            .doNotBelongToAnyOf(Targets.class)
            .should()
            .dependOnClassesThat()
            .resideInAPackage(home)
            .check(KIRI));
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

  @ParameterizedTest
  @ValueSource(strings = {"contracts", "planner", "executor"})
  void theCoreNamesNoTarget(String module) throws IOException {
    // The key databricks_tags belongs to the format of a dbt manifest.
    assertThat(linesOf(module))
        .isNotEmpty()
        .filteredOn(Pattern.compile("(?i)databricks(?!_tags)|unity|iceberg").asPredicate())
        .isEmpty();
  }

  @Test
  void theEngineKnowsNoCommandLine() throws IOException {
    Pattern commandLine =
        Pattern.compile("(?i)(?<![\\w-])--[a-z]|console|exit ?code|System\\.(out|err|exit)");

    assertThat(linesOf("executor"))
        .isNotEmpty()
        .filteredOn(commandLine.asPredicate())
        .isEmpty();
  }

  @Test
  void noTwoTopLevelTypesShareAName() throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> modules = Files.list(CHECKOUT)) {
      for (Path sources : modules
          .map(module -> module.resolve("src"))
          .filter(Files::isDirectory)
          .toList()) {
        javaFilesIn(sources).forEach(file -> names.add(file.getFileName().toString()));
      }
    }
    names.removeIf("package-info.java"::equals);

    assertThat(names).contains("Kiri.java", "BoundariesTest.java").doesNotHaveDuplicates();
  }

  private static List<String> linesOf(String module) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : javaFilesIn(CHECKOUT.resolve(module).resolve("src/main"))) {
      Files.readAllLines(file).forEach(line -> lines.add(file.getFileName() + ": " + line));
    }
    return lines;
  }

  private static List<Path> javaFilesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "okhttp3..,dev.kiri.targets.. dev.kiri.graph.delta..",
    "org.jooq..,dev.kiri.catalog..",
    "java.sql..,dev.kiri.catalog..",
    "com.kuzudb..,dev.kiri.graph.kuzu..",
    "io.delta..,dev.kiri.graph.delta..",
    "picocli..,dev.kiri.cli..",
    "com.databricks..,dev.kiri.targets.databricks.."
  })
  void eachLibraryStaysInItsModule(String used, String homes) {
    noClasses()
        .that()
        .resideOutsideOfPackages(homes.split(" "))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used)
        .check(KIRI);
  }
}
