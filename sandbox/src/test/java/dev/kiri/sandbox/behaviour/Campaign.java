package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.Spot;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/**
 * Seeded faults between kiri and a target. A sample runs by default, and all of them with
 * {@code -Dkiri.faults=long}.
 */
@Timeout(value = 15, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class Campaign extends TargetScenario {
  static final boolean LONG = "long".equals(System.getProperty("kiri.faults"));
  static final String[] PRUNE = {"--prune", "--accept-risk"};

  CatalogProxy proxy;
  private List<String> shapeBefore;

  static Stream<TargetUnderTest> targets() {
    return LONG ? TargetUnderTest.local() : TargetUnderTest.oneOfEachType();
  }

  /** Databricks also takes its queries by POST. */
  static boolean changesTheCatalog(CatalogProxy.Call call) {
    return call.isWrite() && !call.body().contains("\"SELECT ");
  }

  @BeforeEach
  void standBetween() {
    Map.Entry<String, String> host = catalog.environment().entrySet().stream()
        .filter(variable -> variable.getKey().endsWith("_HOST"))
        .findFirst()
        .orElseThrow();
    proxy = new CatalogProxy(URI.create(host.getValue()));
    project.setVariable(host.getKey(), proxy.uri().toString());
    catalog.setForeignTag(customer, "legal_hold", "yes");
    shapeBefore = catalog.shape(customer);
  }

  @AfterEach
  void stepAside() {
    proxy.close();
  }

  void assertGoverned() {
    proxy.heal();
    assertThat(project.verify().exits(0).findingsByTable()).containsExactly("foreign customer");
    assertThat(catalog.tags(email)).containsEntry("mask", "email");
    assertThat(catalog.owner(customer)).contains(principal);
  }

  void assertConvergesAndCanBeTakenOff() {
    proxy.heal();
    project.pushHandingOver().exits(0);
    assertGoverned();
    retireEveryContract();
    project.push(PRUNE).exits(0);
    assertOnlyOtherPeoplesWorkIsLeft();
  }

  /** A tag that a fault had left unowned would survive the prune. */
  void assertOnlyOtherPeoplesWorkIsLeft() {
    assertThat(spots()).allSatisfy(spot -> {
      assertThat(catalog.tagsWithLedger(spot).keySet()).isSubsetOf("legal_hold");
      assertThat(catalog.upstream(spot)).isEmpty();
    });
    assertThat(project.verify().exits(0).findings()).isEmpty();
    assertThat(catalog.foreignTag(customer, "legal_hold")).contains("yes");
    assertThat(catalog.comment(Spot.of(customer, "note"))).isEqualTo(NOTE.comment());
    assertThat(catalog.shape(customer)).isEqualTo(shapeBefore);
  }
}
