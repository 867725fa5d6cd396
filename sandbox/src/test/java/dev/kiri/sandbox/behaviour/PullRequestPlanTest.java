package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** With {@code --changed-since}, a plan holds what the pull request changes and nothing else. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class PullRequestPlanTest extends PullRequestScenario {
  @Test
  void aBranchBehindMainLeavesTheMergedWorkOfColleagues() {
    repository.git("switch", "main");
    project.replace(CUSTOMER, "classification: confidential", "classification: restricted");
    project.replace(ORDERS, "With VAT.", "Without VAT.");
    repository.commit();
    project.push().exits(0);
    repository.git("switch", "change");
    project.replace(CUSTOMER, "One row per customer.", "One row per buyer.");
    repository.commit();

    assertThat(review().exits(0).changeLines()).containsExactly("customer comment");
    apply().exits(0);

    assertThat(catalog.comment(Spot.of(customer))).startsWith("One row per buyer.");
    assertThat(catalog.tags(email)).containsEntry("kiri_classification", "restricted");
    assertThat(catalog.comment(Spot.of(orders, "amount"))).isEqualTo("Without VAT.");
    repository.git("merge", "--no-edit", "main");
    assertInStep();
  }

  @Test
  void aStewardsEditsAreListedApartAndLeftForAFullPush() {
    catalog.setComment(email, "Legal hold");
    project.replace(CUSTOMER, "The key.", "The number.");

    Run plan = review().exits(0);
    catalog.setTag(email, "mask", "full");
    apply().exits(0);

    assertThat(plan.changeLines()).containsExactly("customer#id comment");
    assertThat(plan.err()).contains("Drift outside this change");
    assertThat(summary().section("Drift outside this change")).contains("email", "Legal hold");
    assertThat(catalog.comment(Spot.of(customer, "id"))).isEqualTo("The number.");
    assertSendsNoWrite(
        () -> project.push("--changed-since", "main", "--accept-risk").exits(0));
    assertThat(project.verify("--changed-since", "main").exits(1).findingLines())
        .containsExactlyInAnyOrder("stale customer#email comment", "stale customer#email tag:mask");

    project.push("--accept-risk").exits(0);
    assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
  }

  @Test
  void aDescriptionOverACommentThatTheBaseDidNotDeclareOverwrites() {
    Spot note = Spot.of(customer, "note");
    project.replace(CUSTOMER, "{name: note,", "{name: note, description: Free text.,");

    assertThat(review().exits(0).risks()).containsExactly("overwrites customer#note comment");
    assertSendsNoWrite(() -> project.push("--changed-since", "main").exits(4));

    catalog.setComment(note, "Edited during the review.");
    assertSendsNoWrite(() -> apply().exits(4));

    catalog.setComment(note, "Written by hand.");
    apply().exits(0);
    assertThat(catalog.comment(note)).isEqualTo("Free text.");
    project.undo("--no-dry-run").exits(0);
    assertThat(catalog.comment(note)).isEqualTo("Written by hand.");
  }

  @Test
  void reorderingTheClassesHidesNoLoweredOne() {
    project.write(
        "kiri.yml",
        project.read("kiri.yml")
            + "classifications: [public, confidential, internal, restricted]\n");
    project.replace(CUSTOMER, "classification: confidential", "classification: internal");

    assertThat(review().exits(0).risks())
        .contains("loosens customer#email tag:kiri_classification");
    assertSendsNoWrite(() -> project.push("--changed-since", "main").exits(4));
  }

  @Test
  void movingAnUpstreamUpdatesTheEdgesOfItsDownstreams() {
    SeedTableName moved = new SeedTableName(catalog.name(), orders.schema(), "orders_v2");
    catalog.createTable(
        moved, List.of(SeedColumn.of("buyer", "string"), SeedColumn.of("amount", "decimal(10,2)")));
    project.replace(ORDERS, "- name: orders", "- name: orders\n    physicalName: orders_v2");

    review("--prune").exits(0);
    apply().exits(0);

    assertThat(catalog.upstream(Spot.of(revenue)))
        .containsExactly(moved.toString(), customer.toString());
    assertThat(catalog.upstream(email)).containsExactly(moved + ".buyer");
    assertThat(catalog.tags(Spot.of(orders))).isEmpty();
    assertInStep();
  }

  @Test
  void aChangeOfSettingsPlansOnlyTheValuesThatFollowFromItWithinAnyFilter() {
    catalog.setComment(Spot.of(orders), "Legal hold");
    project.replace("kiri.yml", "sales@example.com", "shop@example.com");

    assertThat(review().exits(0).changeLines())
        .containsExactly(
            "orders tag:kiri_owner", "revenue tag:kiri_owner", "customer tag:kiri_owner");
    assertThat(review("--type", "bronze").exits(0).changeLines())
        .containsExactly("orders tag:kiri_owner");
    apply().exits(0);

    assertThat(catalog.tags(Spot.of(orders))).containsEntry("kiri_owner", "shop@example.com");
    assertThat(catalog.tags(Spot.of(revenue))).containsEntry("kiri_owner", "sales@example.com");
    assertThat(catalog.comment(Spot.of(orders))).isEqualTo("Legal hold");
  }

  /** Where a ledger lists kiri's tags, it is one value that both pull requests change. */
  @Test
  void tagsThatTwoBranchesAddAndDropAllStayKirisOwn() {
    String base = project.read(CUSTOMER);
    project.replace(CUSTOMER, "\"tier:gold\"", "\"tier:gold\", \"theirs:1\"");
    project.push().exits(0);
    project.write(CUSTOMER, base.replace("tier:gold", "ours:1"));

    assertThat(review().exits(0).risks()).containsExactly("loosens customer tag:tier");
    apply().exits(0);
    assertThat(catalog.tags(Spot.of(customer)))
        .containsKeys("ours", "theirs")
        .doesNotContainKey("tier");

    project.replace(CUSTOMER, "[\"ours:1\"]", "[]");
    project.push("--accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(customer))).doesNotContainKeys("ours", "theirs");
  }

  @Test
  void aPruneTakesOnlyWhatThePullRequestDeleted() {
    catalog.setTag(Spot.of(customer, "id"), "kiri_review_state", "approved");
    repository.git("switch", "main");
    project.replace(CUSTOMER, "- {name: country, physicalType: string}", "");
    project.delete(REVENUE);
    repository.commit();
    repository.git("switch", "-C", "change");
    project.replace(CUSTOMER, "- {name: note, physicalType: string}", "");

    assertThat(review("--prune").exits(0).changeLines())
        .containsExactly("customer#note tag:kiri_classification");
    apply().exits(0);

    assertThat(catalog.tags(Spot.of(customer, "note"))).isEmpty();
    assertThat(catalog.tags(Spot.of(customer, "country"))).isNotEmpty();
    assertThat(catalog.tags(Spot.of(revenue))).containsKey("kiri_project");
  }

  @Test
  void aPullRequestThatMarksATableDoesNotExposeItsCommentsUnasked() {
    catalog.removeTag(Spot.of(orders), "kiri_project");
    catalog.setComment(Spot.of(orders), "Legal hold");
    project.replace(ORDERS, "version: 1.10", "version: 1.11");

    project.push("--changed-since", "main");

    project.push().exits(4);
    assertThat(catalog.comment(Spot.of(orders))).isEqualTo("Legal hold");
  }
}
