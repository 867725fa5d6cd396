package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#local")
class DoctorProbeTest extends TargetScenario {
  private List<Object> found;

  @BeforeEach
  void annotateByHand() {
    catalog.setComment(Spot.of(customer), "It's a \\ scratch table.");
    catalog.setForeignTag(customer, "team", "blue");
    catalog.setOwner(customer, principal);
    found = everything();
  }

  @Test
  void triesEachAnnotationNamesNothingAndLeavesTheTableAsItWas() {
    Run run = probe().exits(0);

    for (String kind : List.of("mark", "table tag", "column tag", "lineage", "owner", "restored")) {
      assertThat(run.out()).containsPattern("ok +" + kind + "  ");
    }
    for (String kind : List.of("table comment", "column comment")) {
      assertThat(run.out())
          .containsPattern((catalog.takesComments() ? "ok +" : "skipped +") + kind + "  ");
    }
    assertNamesNothing(run);
    assertThat(everything()).isEqualTo(found);
  }

  @Test
  void refusesATableThatAProjectHasMarked() {
    catalog.setTag(Spot.of(customer), "kiri_project", "elsewhere@prod");

    assertSendsNoWrite(() -> {
      Run run = probe().exits(4);
      assertThat(run.err()).contains("a project has marked").doesNotContain("elsewhere");
      assertNamesNothing(run);
    });
  }

  @Test
  void leavesNothingWhenEveryOtherWriteIsRefused() {
    AtomicInteger writes = new AtomicInteger();
    catalog.refuseWrites(() -> writes.incrementAndGet() % 2 == 0);

    Run run = probe().exits(1);

    catalog.refuseWrites(() -> false);
    assertThat(run.out()).containsPattern("failed .* HTTP 4").containsPattern("ok +restored");
    assertNamesNothing(run);
    assertThat(everything()).isEqualTo(found);
  }

  @Test
  void saysWhatItCouldNotRemoveAndTheNextProbeRemovesIt() {
    AtomicInteger writes = new AtomicInteger();
    catalog.refuseWrites(() -> writes.incrementAndGet() > 3);
    assertThat(probe().exits(3).out())
        .containsPattern("failed +restored .*may be left: table tag, mark");
    catalog.refuseWrites(() -> false);
    assertThat(everything()).isNotEqualTo(found);

    probe().exits(0);

    assertThat(everything()).isEqualTo(found);
  }

  private Run probe() {
    return project.kiri("doctor --probe " + customer);
  }

  private void assertNamesNothing(Run run) {
    assertThat(run.out() + run.err())
        .doesNotContain(
            "127.0.0.1", "localhost", catalog.name(), "silver", "customer", "email", principal)
        .doesNotContain(catalog.environment().values());
  }

  private List<Object> everything() {
    return List.of(
        annotations(),
        catalog.shape(customer),
        catalog.owner(customer),
        catalog.foreignTag(customer, "team"));
  }
}
