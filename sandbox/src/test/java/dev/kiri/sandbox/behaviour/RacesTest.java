package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.PropertyCatalog;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Someone else writes after kiri has planned. Tables go one at a time, orders first. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class RacesTest extends TargetScenario {
  @BeforeEach
  void goOneTableAtATime() {
    project.addTargetKey("concurrency: 1");
  }

  @Test
  void aClassThatAStewardSetsDuringTheRunStopsThatTableOnly() {
    project.write(
        "kiri.yml", project.read("kiri.yml") + "tag_keys: {classification: sensitivity}\n");
    Spot id = Spot.of(customer, "id");
    beforeWrite(1, () -> catalog.setTag(id, "sensitivity", "restricted"));

    Run push = project.pushHandingOver().exits(1);

    assertThat(catalog.tags(id)).containsOnly(entry("sensitivity", "restricted"));
    assertThat(catalog.tags(Spot.of(customer))).isEmpty();
    assertThat(push.err()).contains(customer.toString());
    assertStoppedAtItsFirstCall(push, customer);
    assertThat(push.statusesFor(revenue)).containsOnly("applied");
    assertThat(project.plan().exits(0).risks()).contains("loosens customer#id tag:sensitivity");
  }

  @Test
  void commentsWrittenDuringAReviewedRunStayAndStayGuarded() {
    project.plan("-o", "plan.ndjson").exits(0);
    beforeWrite(1, () -> {
      catalog.setComment(email, "Legal hold");
      catalog.setComment(Spot.of(revenue), "Audited");
    });

    Run push = project.push("--plan", "plan.ndjson").exits(1);

    assertStoppedAtItsFirstCall(push, customer);
    assertStoppedAtItsFirstCall(push, revenue);
    assertThat(catalog.comment(email)).isEqualTo("Legal hold");
    assertThat(catalog.comment(Spot.of(revenue))).isEqualTo("Audited");
    assertThat(project.plan().exits(0).risks())
        .contains("overwrites customer#email comment", "overwrites revenue comment");
  }

  @Test
  void consentToOneTransferIsNoConsentToTakeATableFromItsNewOwner() {
    String newcomer = catalog.createPrincipal("newcomers");
    beforeWrite(1, () -> catalog.setOwner(customer, newcomer));

    assertStoppedAtItsFirstCall(project.pushHandingOver().exits(1), customer);

    assertThat(catalog.owner(customer)).contains(newcomer);
  }

  @Test
  void anEditToSomethingThatKiriDoesNotWriteStopsNothing() {
    beforeWrite(1, () -> {
      catalog.setComment(Spot.of(customer, "note"), "Rewritten by hand.");
      catalog.setForeignTag(customer, "legal_hold", "yes");
    });

    project.pushHandingOver().exits(0);

    assertThat(catalog.comment(Spot.of(customer, "note"))).isEqualTo("Rewritten by hand.");
    assertThat(project.verify().exits(0).findingsByTable()).containsExactly("foreign customer");
  }

  @Test
  void aTableTakenOverDuringTheRunIsNeitherUpdatedNorPruned() {
    project.pushHandingOver().exits(0);
    project.replace(ORDERS, "With VAT.", "Without VAT.");
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    project.delete(REVENUE);
    beforeWrite(
        1,
        () -> Stream.of(customer, revenue)
            .forEach(table -> catalog.setTag(Spot.of(table), "kiri_project", "mall@test")));

    project.push("--prune").exits(1);

    assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
    assertThat(catalog.tags(Spot.of(revenue)))
        .contains(entry("kiri_project", "mall@test"), entry("kiri_layer", "gold"));
  }

  @Test
  void undoLeavesAValueThatMovesWhileItRuns() {
    project.pushWithReceipt("--accept-risk");
    beforeWrite(1, () -> catalog.setTag(email, "mask", "full"));

    project.undo("--no-dry-run", "--accept-risk").exits(1);

    assertThat(catalog.tags(email)).containsEntry("mask", "full");
    assertThat(catalog.tags(Spot.of(orders))).isEmpty();
  }

  /** The rival's whole push falls between this one's last read and one of its first writes. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void ofTwoProjectsThatRaceForATableOneWins(int write, @TempDir Path folder) {
    ProjectFolder rival = copyOfShop(folder, catalog.environment());
    rival.replace("kiri.yml", "name: shop", "name: mall");
    rival.replace(ORDERS, "Orders as received.", "The mall's orders.");
    CompletableFuture<Run> theirs = new CompletableFuture<>();
    beforeWrite(write, () -> theirs.complete(rival.push("--urn", "orders")));

    Run ours = project.push("--urn", "orders");

    assertThat(theirs).isDone();
    assertThat(List.of(ours.exitCode(), theirs.join().exitCode()))
        .as("%s%n%s", ours.err(), theirs.join().err())
        .containsExactlyInAnyOrder(0, 1);
    boolean won = ours.exitCode() == 0;
    assertThat(catalog.tags(Spot.of(orders)))
        .containsEntry("kiri_project", won ? MARK : "mall@test");
    assertThat(catalog.comment(Spot.of(orders)))
        .isEqualTo(won ? "Orders as received." : "The mall's orders.");
    if (catalog instanceof PropertyCatalog properties) {
      assertThat(properties.properties(orders).keySet())
          .noneMatch(key -> key.startsWith("kiri.claim"));
    }
  }

  /** Runs something just before the catalog serves kiri's write of this number, from 1. */
  private void beforeWrite(int number, Runnable action) {
    AtomicInteger writes = new AtomicInteger();
    catalog.refuseWrites(() -> {
      if (writes.incrementAndGet() == number) {
        action.run();
      }
      return false;
    });
  }

  private static void assertStoppedAtItsFirstCall(Run push, SeedTableName table) {
    assertThat(String.join(" ", push.statusesFor(table))).matches("failed( skipped)+");
  }
}
