package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** What reading afresh may cost, in requests. */
@MethodSource("dev.kiri.sandbox.behaviour.Target#oneOfEachType")
class CostTest extends Campaign {
  private static final Map<Target, Integer> CLEAN_VERIFY =
      Map.of(Target.UNITY, 4, Target.ICEBERG, 11, Target.DATABRICKS, 23);

  @Test
  void aPushAddsAtMostOneReadForEachWriteAndACleanVerifyNone() {
    assertCostsItsDryRunAndTwoRequestsACall();
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    project.replace(CUSTOMER, "mask=email", "mask=full");
    assertCostsItsDryRunAndTwoRequestsACall();

    proxy.reset();
    project.verify().exits(0);

    assertThat(proxy.calls()).hasSizeLessThanOrEqualTo(CLEAN_VERIFY.get(target));
  }

  private void assertCostsItsDryRunAndTwoRequestsACall() {
    proxy.reset();
    int calls = project.plan().exits(0).records().size();
    int dryRun = proxy.calls().size();
    proxy.reset();

    project.push("--accept-risk").exits(0);

    assertThat(proxy.calls()).filteredOn(Campaign::changesTheCatalog).hasSize(calls);
    assertThat(proxy.calls()).hasSizeLessThanOrEqualTo(dryRun + 2 * calls);
  }
}
