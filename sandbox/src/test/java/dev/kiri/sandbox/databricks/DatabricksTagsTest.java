package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading tags in bulk, writing them either way, and the rules that they must keep. */
class DatabricksTagsTest extends StandInScenario {
  @Test
  void readsAResultTooLargeToComeInlineThroughLinksThatTakeNoToken() {
    project.pushHandingOver().exits(0);
    workspace.warehouse().setRowsAChunk(3);
    workspace.warehouse().setInlineBytes(100);

    List<ApiRequest> calls = callsDuring(this::assertInStep);

    assertThat(calls).anyMatch(call -> call.query().containsKey("signature"));
    assertThat(calls)
        .isNotEmpty()
        .noneMatch(call -> call.path().matches(".*/entity-tag-assignments/(tables|columns)/.*"));
  }

  @Test
  void readsEveryChunkWhereLinksAreSwitchedOff() {
    workspace.enable(Quirk.NO_EXTERNAL_LINKS);
    workspace.warehouse().setRowsAChunk(3);
    project.pushHandingOver().exits(0);

    assertThat(callsDuring(this::assertInStep))
        .anyMatch(call -> call.path().contains("/result/chunks/"))
        .isNotEmpty()
        .noneMatch(call -> call.path().matches(".*/entity-tag-assignments/(tables|columns)/.*"));
  }

  @Test
  void neverComparesATruncatedResult() {
    project.pushHandingOver().exits(0);
    workspace.warehouse().truncateAt(4);

    assertTagsAreUnread("truncated");
  }

  @Test
  void aResultThatFitsNeitherWayIsUnread() {
    project.pushHandingOver().exits(0);
    workspace.enable(Quirk.NO_EXTERNAL_LINKS);
    workspace.warehouse().setInlineBytes(100);

    assertTagsAreUnread("limit");
  }

  @Test
  void aFailedDownloadIsUnreadAndItsLinkIsNotShown() {
    project.pushHandingOver().exits(0);
    workspace.warehouse().setInlineBytes(100);
    answer(
        call -> call.query().containsKey("signature"),
        Reply.error(403, "AccessDenied", "Request has expired"));

    assertTagsAreUnread("403");
  }

  @Test
  void viewsThatLagTheFirstPushShowNoDrift() {
    workspace.views().lag();
    project.pushHandingOver().exits(0);

    assertInStep();
  }

  @Test
  void viewsThatLagALaterPushShowNoDrift() {
    project.pushHandingOver().exits(0);
    workspace.views().lag();
    project.replace(CUSTOMER, "classification: confidential", "classification: restricted");
    project.replace(CUSTOMER, "[\"mask=email\"]", "[]");
    project.push("--accept-risk").exits(0);

    assertInStep();
  }

  @Test
  void viewsThatLagAPruneShowNoExtraTable() {
    project.pushHandingOver().exits(0);
    workspace.views().lag();
    project.delete(REVENUE);
    project.push("--prune").exits(0);

    assertInStep();
  }

  @Test
  void aLaggingViewDoesNotHideAnotherProjectsMark() {
    workspace.views().lag();
    catalog.setTag(Spot.of(orders), "kiri_project", "other@test");

    project.pushHandingOver().exits(1);

    assertThat(catalog.tags(Spot.of(orders))).isEqualTo(Map.of("kiri_project", "other@test"));
  }

  @Test
  void oneTableAskedForByNameIsReadWithoutTheWarehouse() {
    project.pushHandingOver().exits(0);

    assertThat(callsDuring(() -> project.verify("--urn", "customer").exits(0)))
        .anyMatch(call -> call.path().contains("entity-tag-assignments"))
        .allMatch(call -> call.statement().isEmpty());
  }

  @Test
  void withoutAWarehouseCommentsAreBlockedAndTheRestGoesAhead() {
    project.removeTargetKey("warehouse_id");

    assertThat(project.plan().exits(1).err()).contains("comment", "warehouse_id");
    assertThat(callsDuring(() -> project.pushHandingOver().exits(1)))
        .isNotEmpty()
        .allMatch(call -> call.statement().isEmpty());

    assertThat(catalog.comment(email)).isEmpty();
    assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.owner(customer)).contains(principal);
    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
    assertThat(project.verify().exits(1).findingLines())
        .isNotEmpty()
        .allMatch(line -> line.matches("missing \\S+ comment"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTagThatSomeoneSetsMeanwhileIsNotOverwritten(boolean conflictIs400) {
    useWarehouse(false);
    if (conflictIs400) {
      workspace.enable(Quirk.DUPLICATE_IS_400);
    }
    before(
        call -> call.body().contains("\"tag_key\":\"tier\""),
        () -> catalog.setForeignTag(customer, "tier", "tin"));

    project.pushHandingOver().exits(1);

    assertThat(catalog.foreignTag(customer, "tier")).contains("tin");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTagThatSomeoneSetsMeanwhileToTheSameValueIsNoFailure(boolean conflictIs400) {
    useWarehouse(false);
    if (conflictIs400) {
      workspace.enable(Quirk.DUPLICATE_IS_400);
    }
    before(
        call -> call.body().contains("\"tag_key\":\"kiri_review_state\""),
        () -> catalog.setTag(email, "kiri_review_state", "approved"));

    project.pushHandingOver().exits(0);

    assertInStep();
  }

  @ParameterizedTest
  @CsvSource({"false, EMPTY_PAGES", "false, MISSING_IS_400", "true, UNSETTING_A_MISSING_TAG_FAILS"})
  void aTagThatSomeoneRemovesMeanwhileCountsAsRemoved(boolean warehouse, Quirk quirk) {
    useWarehouse(warehouse);
    workspace.enable(quirk);
    project.pushHandingOver().exits(0);
    project.replace(CUSTOMER, "- {property: kiri.review_state, value: approved}", "");
    before(ApiRequest::isWrite, () -> catalog.removeTag(email, "kiri_review_state"));

    project.push().exits(0);

    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aValueOutsideAPolicyIsBlockedWhilePlanning(boolean warehouse) {
    useWarehouse(warehouse);
    workspace.enable(Quirk.EMPTY_PAGES);
    workspace.tagging().govern("tier", "platinum", "tin").grant(KIRI, Privilege.ASSIGN);

    assertThat(project.plan().exits(1).err())
        .contains(placeOf(CUSTOMER, "tier:gold"), "platinum", "tin");
    assertNothingFails(project.pushHandingOver().exits(1));
    assertThat(catalog.tags(Spot.of(customer)))
        .containsKey("kiri_is_pii")
        .doesNotContainKey("tier");
  }

  @Test
  void withoutAWarehouseAMarkThatWouldExposeAHandWrittenCommentNeedsConsent() {
    catalog.setOwner(customer, principal);
    catalog.setComment(Spot.of(orders), "Legal hold");
    project.removeTargetKey("warehouse_id");

    assertThat(project.plan().exits(1).risks())
        .containsExactly("overwrites orders tag:kiri_project");
    assertSendsNoWrite(() -> project.push().exits(4));
  }

  @Test
  void aPolicyWithoutValuesAdmitsOnlyTheBareKey() {
    workspace.tagging().govern("tier").grant(KIRI, Privilege.ASSIGN);
    project.plan().exits(1);
    project.replace(CUSTOMER, "tier:gold", "tier");

    project.pushHandingOver().exits(0);

    assertThat(catalog.tags(Spot.of(customer))).containsEntry("tier", "");
    assertInStep();
  }

  @Test
  void lackingAssignOnAGovernedKeyIsNamed() {
    workspace.tagging().govern("tier", "gold");

    assertThat(project.pushHandingOver().exits(1).err()).contains("ASSIGN");
  }

  @Test
  void charactersThatAKeyCannotHoldAreReplacedWithAWarning() {
    project.replace(CUSTOMER, "tier:gold", "cost.center-eu/x&y:4711");

    assertThat(project.pushHandingOver().exits(0).err()).contains("cost_center_eu_x_y");

    assertThat(catalog.tags(Spot.of(customer))).containsEntry("cost_center_eu_x_y", "4711");
    assertInStep();
  }

  @Test
  void aValueTooLongIsBlockedWhilePlanning() {
    project.replace(CUSTOMER, "tier:gold", "tier:" + "g".repeat(257));
    project.replace(CUSTOMER, "mask=email", "mask=" + "m".repeat(256));

    assertThat(project.plan().exits(1).err()).contains(placeOf(CUSTOMER, "tier:g"), "256");
    assertNothingFails(project.pushHandingOver().exits(1));
    assertThat(catalog.tags(email)).containsEntry("mask", "m".repeat(256));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void atFiftyTagsAnObjectPiiGetsTheRoom(boolean warehouse) {
    useWarehouse(warehouse);
    numbered("theirs", 48).forEach(key -> catalog.setTag(email, key, "x"));

    assertThat(project.plan().exits(1).err()).contains(CUSTOMER + ":", "50");
    assertNothingFails(project.pushHandingOver().exits(1));
    assertThat(catalog.tags(email)).hasSize(50).containsKeys("kiri_is_pii", "kiri_pii_category");
  }

  @Test
  void atAThousandColumnTagsATablePiiGetsTheRoom() {
    List<String> columns = numbered("c", 340);
    SeedTableName wide = addTable(
        "wide",
        TableKind.MANAGED,
        columns,
        properties(columns, "classification: internal, tags: [\"pii:contact\"]"));

    assertThat(project.plan().exits(1).err())
        .contains("contracts/wide.yaml:")
        .containsPattern("1,?000");
    assertNothingFails(project.pushHandingOver().exits(1));
    assertThat(columns)
        .allMatch(column -> catalog.tags(Spot.of(wide, column)).containsKey("kiri_is_pii"));
  }

  private void assertTagsAreUnread(String reason) {
    assertSendsNoWrite(() -> {
      Run verify = project.verify().exits(3);
      assertThat(verify.out() + verify.err())
          .contains(reason)
          .doesNotContain(SignIn.SECRET_PREFIX)
          .doesNotContainPattern("\"kind\" ?: ?\"missing\"");
      project.push().exits(3);
    });
  }

  private static void assertNothingFails(Run push) {
    assertThat(push.records())
        .extracting(call -> call.path("status").asText())
        .containsOnly("applied");
  }
}
