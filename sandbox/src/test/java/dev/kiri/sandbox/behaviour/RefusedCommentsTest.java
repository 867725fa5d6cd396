package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A catalog that takes tags and refuses comments. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class RefusedCommentsTest extends Campaign {
  @Test
  void tagsArePlannedBeforeComments() {
    project.pushHandingOver().exits(0);
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    project.replace(CUSTOMER, "mask=email", "shade=email");

    assertThat(project.plan().exits(0).changeLines())
        .containsSubsequence(
            "customer#email tag:shade", "customer#email tag:mask", "customer#email comment");
  }

  @Test
  void aRefusedCommentCostsNeitherTagsNorLineageNorTheTablesOwnComment() {
    refuse("Where receipts go.");

    Run push = project.pushHandingOver().exits(1);

    assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
    assertThat(catalog.comment(Spot.of(customer))).startsWith("One row per customer.");
    assertThat(push.statusesFor(customer))
        .containsOnlyOnce("failed", "skipped")
        .endsWith("skipped");
    assertThat(catalog.owner(customer)).isNotEqualTo(Optional.of(principal));

    proxy.heal();
    project.pushHandingOver().exits(0);
    assertGoverned();
  }

  @Test
  void theSavedPlanFinishesTheJobOnceCommentsAreTaken() {
    project.write("plan.ndjson", project.plan().exits(0).out());
    refuse("Where receipts go.");
    project.push("--plan", "plan.ndjson").exits(1);

    proxy.heal();
    project.push("--plan", "plan.ndjson").exits(0);

    assertGoverned();
  }

  @Test
  void undoTakesBackWhatLandedAroundTheRefusedComment() {
    List<String> before = annotations();
    refuse("Where receipts go.");
    project.write("receipt.ndjson", project.pushHandingOver().exits(1).out());

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    assertThat(annotations()).isEqualTo(before);
  }

  @Test
  void anUndoKeepsTheMarkUntilTheCommentIsBack() {
    catalog.setComment(Spot.of(orders), "From before.");
    project.pushWithReceipt("--accept-risk");
    refuse("From before.");

    project.undo("--no-dry-run", "--accept-risk").exits(1);
    assertThat(catalog.tags(Spot.of(orders))).containsKey("kiri_project");

    proxy.heal();
    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(orders))).isEmpty();
  }

  private void refuse(String text) {
    proxy.answer(
        call -> call.isWrite() && call.body().contains(text),
        CatalogProxy.json(400, "{\"message\": \"No comments.\"}"));
  }
}
