package dev.kiri.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** The model's tokenizer calls out to the network unless it is told not to before it loads. */
class SearchModelBoundaryTest {
  private static final String MODEL = "dev.kiri.graph.search.MiniLm";

  /** With the tests, which must keep to the same rules. */
  private static final JavaClasses KIRI = new ClassFileImporter().importPackages("dev.kiri");

  @Test
  void oneClassAloneTouchesTheModelsLibraries() {
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName(MODEL)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("ai.djl..", "ai.onnxruntime..", "dev.langchain4j..")
        .check(KIRI);
  }

  @Test
  void thatClassSwitchesTheNetworkOffBeforeItDoesAnythingElse() throws ClassNotFoundException {
    assertThat(KIRI.get(MODEL).getStaticInitializer().orElseThrow().getAccessesFromSelf())
        .extracting(access -> access.getTarget().getFullName())
        .containsOnly("java.lang.System.setProperty(java.lang.String, java.lang.String)");

    Class.forName(MODEL);

    assertThat(System.getProperties())
        .containsEntry("ai.djl.offline", "true")
        .containsEntry("OPT_OUT_TRACKING", "true");
  }

  @Test
  void onlySearchReachesThatClass() {
    classes()
        .that()
        .haveFullyQualifiedName(MODEL)
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAPackage("dev.kiri.graph.search")
        .check(KIRI);
  }
}
