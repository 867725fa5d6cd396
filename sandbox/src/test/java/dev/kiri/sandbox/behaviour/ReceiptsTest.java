package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A receipt says {@code applied} only where the value is now {@code after}. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class ReceiptsTest extends Campaign {
  private static final String CONFLICT = """
      {"error_code": "ABORTED", "message": "Conflict.",
       "error": {"code": 409, "type": "CommitFailedException", "message": "Conflict."}}""";

  @Test
  void aPruneThatIsRejectedWithAConflictIsNotApplied() {
    project.pushHandingOver().exits(0);
    List<String> governed = annotations();
    project.delete(REVENUE);
    project.replace(CUSTOMER, "- {name: id, physicalType: bigint, description: The key.}", "");
    proxy.answer(Campaign::changesTheCatalog, CatalogProxy.json(409, CONFLICT));

    Run prune = project.push(PRUNE).exits(1);

    assertThat(annotations()).isEqualTo(governed);
    assertThat(prune.statusesFor(revenue)).contains("failed").doesNotContain("applied");
    assertThat(prune.statusesFor(customer)).contains("failed").doesNotContain("applied");
  }

  /** Read again, the table has nothing left to prune, but only because it is no longer ours. */
  @Test
  void aPruneThatLosesItsTableToAnotherProjectIsNotApplied() {
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);
    proxy.intercept(call -> {
      if (!changesTheCatalog(call)) {
        return Optional.empty();
      }
      catalog.setTag(Spot.of(revenue), "kiri_project", "mall@test");
      return Optional.of(CatalogProxy.json(409, CONFLICT));
    });

    Run prune = project.push(PRUNE).exits(1);

    assertThat(catalog.tags(Spot.of(revenue))).containsKey("kiri_layer");
    assertThat(prune.statusesFor(revenue)).contains("failed").doesNotContain("applied");
  }
}
