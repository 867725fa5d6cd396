package dev.kiri.sandbox.behaviour;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ShopScenario;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** The shop on each {@link Target} that a subclass's {@code @MethodSource} gives. */
@ParameterizedClass(allowZeroInvocations = true)
abstract class TargetScenario extends ShopScenario {
  @Parameter
  Target target;

  @Override
  protected LiveCatalog newCatalog() {
    return target.newCatalog();
  }

  void assumeComments() {
    assumeTrue(catalog.takesComments(), "this target takes no comments");
  }

  /** The comment that a push leaves for this description. */
  String pushed(String description) {
    return catalog.takesComments() ? description : "";
  }
}
