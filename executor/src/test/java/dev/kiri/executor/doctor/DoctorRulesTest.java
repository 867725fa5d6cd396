package dev.kiri.executor.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.Check;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.AssetStore;
import dev.kiri.executor.scope.TargetScope;
import java.util.List;
import org.junit.jupiter.api.Test;

class DoctorRulesTest extends EngineScenario {
  @Test
  void asksAboutEachDescribedTableAndItsPrincipalAndSendsNothing() {
    describe("orders", "customProperties: [{property: kiri.principal, value: owners}]");

    List<Check> checks = examine();

    assertThat(checks).extracting(Check::name).containsExactly("config", "customer", "orders");
    assertThat(checks.get(0).detail()).contains(MARK);
    assertThat(checks.get(2).detail()).isEqualTo("owners");
    assertThat(target.takeSent()).isEmpty();
  }

  @Test
  void aDraftIsCheckedOnlyIfItsSchemaExists() {
    describe("orders", "draft", "description: Soon.");
    assertThat(examine()).extracting(Check::name).containsExactly("config", "customer", "orders");

    target.drop(ORDERS.parent());

    assertThat(examine()).extracting(Check::name).containsExactly("config", "drafts", "customer");
  }

  @Test
  void aRefusalIsAResultAndLostAccessEndsTheChecks() {
    target.refuseReads(CUSTOMER, TargetException.Reason.FORBIDDEN);
    target.refuseReads(ORDERS, TargetException.Reason.NO_ACCESS);

    assertThat(examine())
        .extracting(Check::status)
        .containsExactly(Check.Status.OK, Check.Status.LACKING, Check.Status.NO_ACCESS);
  }

  @Test
  void settingsThatCannotBeReadAreAResultToo() {
    AssetStore assets = assets();
    configure("test", "manage: [nothing]");

    assertThat(Doctor.examine(() -> session(TargetScope.Purpose.READ, false), assets))
        .extracting(Check::status)
        .containsExactly(Check.Status.BAD_CONFIG);
  }

  private List<Check> examine() {
    return Doctor.examine(() -> session(TargetScope.Purpose.READ, false), assets());
  }
}
