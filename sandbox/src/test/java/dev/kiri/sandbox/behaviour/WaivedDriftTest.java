package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Waivers, from the file to the catalog. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class WaivedDriftTest extends PullRequestScenario {

  @Test
  void aWaivedDifferenceStaysUntilAPullRequestLiftsItsWaiver() {
    catalog.removeTag(email, "mask");
    catalog.setTag(Spot.of(customer), "tier", "silver");
    project.delete(REVENUE);
    project.write("waivers.yml", """
        - {finding: missing, object: "customer#EMAIL", reason: Being tested}
        - {finding: stale, object: "kiri:asset:silver:cust*", reason: A steward decides}
        - {finding: extra, object: %s, reason: Moving out}
        """.formatted(revenue));
    repository.git("add", "waivers.yml");
    repository.commit();
    repository.git("branch", "--force", "main");

    Run verify = project.verify().exits(0);
    assertThat(verify.err()).contains("3 waived").doesNotContain("warning");
    assertThat(verify.findings()).hasSize(3).allMatch(one -> one.path("waived").asBoolean());
    assertSendsNoWrite(() -> assertThat(project.push("--prune").exits(0).err())
        .contains("Waived:", "Being tested", "Moving out"));
    assertThat(review("--prune").exits(0).records()).isEmpty();

    project.write("waivers.yml", project.read("waivers.yml").replaceAll(".*(tested|out)}\n", ""));
    project.verify("--changed-since", "main").exits(1);
    assertThat(review("--prune").exits(0).tables())
        .containsExactlyInAnyOrder("customer", "revenue");
    assertThat(project.read("plan.md")).contains("### Waived", "A steward decides");
    apply().exits(0);

    assertThat(catalog.tags(Spot.of(revenue))).isEmpty();
    assertThat(catalog.tags(email)).containsEntry("mask", "email");
    assertThat(project.verify().exits(0).findingLines()).containsExactly("stale customer tag:tier");
  }

  @Test
  void theChecksLeaveOutAnotherProjectsTables() {
    project.delete(REVENUE);
    project.kiri("catalog pull").exits(0);
    project.kiri("graph check --only no-contract").exits(1);

    catalog.setTag(Spot.of(revenue), "kiri_project", "finance@test");
    project.kiri("catalog pull").exits(0);

    project.kiri("graph check --only no-contract").exits(0);
  }
}
