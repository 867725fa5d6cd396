package dev.kiri.executor.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.odcs.ContractReader;
import dev.kiri.executor.doctor.Doctor;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.Key;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrincipalPlaceholdersTest extends EngineScenario {
  @Test
  void fillsInAContractsPrincipalForPushAndDoctor() {
    write("contracts/orders.yaml", contract("domain: hr", "{env}-{domain}-owners"));
    push();

    assertThat(target.values(ORDERS)).containsEntry(Key.OWNER, "test-hr-owners");
    assertThat(Doctor.examine(() -> session(TargetScope.Purpose.READ, false), assets())
            .toString())
        .contains("test-hr-owners");
  }

  @Test
  void fillsInADomainsPrincipalWithItsOwnSpelling() {
    configure("dev", "\ndomains: {sales: {principal: '{domain}_{env}'}}");
    write(
        "contracts/orders.yaml",
        "{apiVersion: v3.1.0, kind: DataContract, domain: Sales, schema: [{name: orders}]}");
    push();

    assertThat(target.values(ORDERS)).containsEntry(Key.OWNER, "sales_dev");
  }

  @ParameterizedTest
  @CsvSource({
    "{evn}-owners, unknown placeholder",
    "${env}, unknown placeholder",
    "{env, unknown placeholder",
    "{domain}-owners, needs a domain"
  })
  void refusesWhatItCannotFillIn(String principal, String cause) {
    byte[] text = contract("id: orders", principal).getBytes(UTF_8);

    assertThat(new ContractReader(Governance.DEFAULT, Map.of())
            .read("orders.yaml", text)
            .problems())
        .singleElement()
        .matches(problem -> problem.fails(false) && problem.cause().contains(cause))
        .extracting(problem -> problem.at().toString())
        .isEqualTo("orders.yaml:5");
  }

  @Test
  void refusesAnUnknownPlaceholderInADomain() {
    configure("dev", "\ndomains: {sales: {principal: '{team}'}}");

    assertThatThrownBy(this::project).hasMessageContaining("unknown placeholder '{team}'");
  }

  private static String contract(String line, String principal) {
    return """
        apiVersion: v3.1.0
        kind: DataContract
        %s
        schema: [{name: orders}]
        customProperties: {kiri.principal: "%s"}
        """.formatted(line, principal);
  }
}
