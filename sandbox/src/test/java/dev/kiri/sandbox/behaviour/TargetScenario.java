package dev.kiri.sandbox.behaviour;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** The shop on each {@link TargetUnderTest} that a subclass's {@code @MethodSource} gives. */
@ParameterizedClass(allowZeroInvocations = true)
abstract class TargetScenario extends ShopScenario {
  @Parameter
  TargetUnderTest target;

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

  /** The shop's tables, and the columns that have something to lose. */
  List<Spot> spots() {
    return List.of(
        Spot.of(orders),
        Spot.of(orders, "amount"),
        Spot.of(customer),
        email,
        Spot.of(customer, "id"),
        Spot.of(customer, "note"),
        Spot.of(revenue));
  }

  /**
   * The shop's comments, tags and lineage, as read without kiri, whatever its catalog is called.
   */
  List<String> annotations() {
    return spots().stream()
        .map(spot -> spot + " " + catalog.comment(spot) + catalog.tagsWithLedger(spot)
            + catalog.upstream(spot))
        .map(line -> line.replace(catalog.name() + ".", ""))
        .toList();
  }
}
