package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A name that changes in the contract first: the old object still holds the data. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class RenamesTest extends TargetScenario {
  private Map<String, String> protection;

  @BeforeEach
  void pushAndCheckOutAfresh() {
    project.replace(REVENUE, "[customer, orders]", "[orders]");
    project.pushHandingOver().exits(0);
    project.forgetLocalState();
    protection = catalog.tags(email);
  }

  @Test
  void aRenamedColumnKeepsItsTagsUntilTheNewOneExists() {
    project.replace(CUSTOMER, "name: email", "name: mail");

    project.push("--prune", "--accept-risk").exits(1);
    project.push("--prune", "--accept-risk", "--urn", "customer").exits(1);
    assertThat(catalog.tags(email)).containsKey("kiri_is_pii").isEqualTo(protection);

    catalog.reshape(customer, List.of(ID, EMAIL, NOTE, COUNTRY, SeedColumn.of("mail", "string")));
    project.push("--prune", "--accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(customer, "mail"))).isEqualTo(protection);
    assertThat(catalog.tags(email)).isEmpty();
  }

  @Test
  void aRenamedTableKeepsItsTagsUntilTheNewOneExists() {
    project.replace(CUSTOMER, "- name: customer", "- name: client");

    project.push("--prune", "--accept-risk").exits(1);
    // The filter leaves out the new name, which is missing all the same.
    project.push("--prune", "--accept-risk", "--urn", customer.toString()).exits(1);
    assertStillProtected();

    SeedTableName client = new SeedTableName(catalog.name(), customer.schema(), "client");
    catalog.createTable(client, List.of(ID, EMAIL, NOTE, COUNTRY));
    project.push("--prune", "--accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(client, "email"))).isEqualTo(protection);
    assertThat(catalog.tags(email)).isEmpty();
  }

  @Test
  void aTableIsKnownByItsNameOrItsColumnsWhenTheContractsIdChangesToo() {
    String original = project.read(CUSTOMER);
    project.write(
        CUSTOMER, contract("customer", "gold", "description: Moved.").replace("shop.", "new."));
    project.push("--prune", "--accept-risk").exits(1);
    assertStillProtected();

    project.write(CUSTOMER, original.replace("customer", "client"));
    project.push("--prune", "--accept-risk").exits(1);
    assertStillProtected();

    project.replace(CUSTOMER, "status: active", "status: draft");
    project.push("--prune", "--accept-risk");
    assertStillProtected();
  }

  @Test
  void anUnrelatedMissingTableHoldsNothingBack() {
    project.delete(CUSTOMER);
    project.write("contracts/costs.yaml", contract("costs", "gold", "properties: [{name: spent}]"));

    project.push("--prune", "--accept-risk").exits(1);

    assertThat(catalog.tags(email)).isEmpty();
    assertThat(catalog.tags(Spot.of(customer))).isEmpty();
  }

  private void assertStillProtected() {
    assertThat(catalog.tags(email)).containsKey("kiri_is_pii").isEqualTo(protection);
    assertThat(catalog.tags(Spot.of(customer))).containsKeys("kiri_project", "kiri_is_pii");
  }
}
