package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** What is not known to be harmless is refused until someone consents. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class ConsentTest extends TargetScenario {
  @Test
  void allThatIsHarmlessGoesAheadUnasked() {
    catalog.setOwner(customer, principal);
    project.push().exits(0);
    catalog.setComment(Spot.of(orders), "Edited on a governed table.");
    project.replace(CUSTOMER, "version: 1.10", "version: 1.11");
    project.replace(CUSTOMER, "classification: confidential", "classification: restricted");
    project.replace(CUSTOMER, "[identity, contact]", "[identity, contact, financial]");
    project.replace(CUSTOMER, "value: approved", "value: rejected");
    project.replace(CUSTOMER, "{name: country,", "{name: country, description: ISO., tags: [pii],");
    project.replace(REVENUE, "[customer, orders]", "[orders]");
    project.replace("kiri.yml", "sales@example.com", "shop@example.com");

    assertThat(project.push().exits(0).risks()).isEmpty();

    assertThat(catalog.tags(email))
        .containsEntry("kiri_pii_category", "contact,financial,identity");
    assertThat(catalog.tags(Spot.of(customer, "country"))).containsEntry("kiri_is_pii", "true");
    assertThat(catalog.comment(Spot.of(orders))).isEqualTo("Orders as received.");
  }

  @Test
  void aChangedTagValueLoosensUnderAnyFilterAndOnTheWayBack() {
    project.replace(CUSTOMER, "mask=email", "mask:full");
    project.pushHandingOver().exits(0);
    project.forgetLocalState();
    project.replace(CUSTOMER, "mask:full", "mask:none");

    assertRefusedFor("loosens customer#email tag:mask");
    assertSendsNoWrite(() -> project.push("--urn", "customer#email").exits(4));

    project.plan("-o", "plan.ndjson").exits(0);
    project.pushWithReceipt("--plan", "plan.ndjson");
    assertThat(catalog.tags(email)).containsEntry("mask", "none");
    assertSendsNoWrite(() -> project.undo("--no-dry-run").exits(4));
  }

  @Test
  void aLostPiiCategoryLoosensEvenIfAnotherTakesItsPlace() {
    project.pushHandingOver().exits(0);

    for (String categories : List.of("[contact]", "[contact, financial, health]")) {
      project.write(
          CUSTOMER, project.read(CUSTOMER).replaceFirst("\\[(identity, )?contact]", categories));

      assertRefusedFor(
          "loosens customer tag:kiri_pii_category", "loosens customer#email tag:kiri_pii_category");
    }
  }

  @Test
  void aClassOutsideTheListIsNoRaise() {
    project.replace(CUSTOMER, "classification: confidential", "classification: restricted");
    project.pushHandingOver().exits(0);
    project.replace(CUSTOMER, "classification: restricted", "classification: none");

    assertRefusedFor(
        "loosens customer tag:kiri_classification",
        "loosens customer#email tag:kiri_classification");
  }

  @Test
  void everyChangeOfOwnerTransfers() {
    assertRefusedFor("transfers customer owner");
    project.push("--type", "bronze").exits(0);
    project.push("--accept-risk").exits(0);
    String successor = catalog.createPrincipal("successors");
    project.replace(CUSTOMER, principal, successor);

    assertRefusedFor("transfers customer owner");
    project.pushWithReceipt("--accept-risk");

    assertSendsNoWrite(
        () -> assertThat(project.undo("--no-dry-run").exits(4).err()).contains("transfers"));
    assertThat(catalog.owner(customer)).contains(successor);
  }

  @Test
  void aMarkThatWouldExposeAnUnwrittenCommentOverwrites() {
    project.addTargetKey("manage: [tags]");
    catalog.setComment(Spot.of(orders, "amount"), "Legal hold");
    catalog.setComment(Spot.of(revenue), "Revenue so far.");

    // Revenue's comment agrees with its contract, and customer's note has no description.
    assertRefusedFor("overwrites orders tag:kiri_project");

    project.addTargetKey("manage: [comments, tags]");
    assertRefusedFor("overwrites orders#amount comment");
  }

  private void assertRefusedFor(String... risks) {
    assertThat(project.plan().exits(0).risks()).containsExactlyInAnyOrder(risks);
    assertSendsNoWrite(() -> project.push().exits(4));
  }
}
