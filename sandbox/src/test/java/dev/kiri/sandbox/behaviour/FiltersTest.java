package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a filter leaves out is neither written, removed nor reported. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#withAnyRealWorkspace")
class FiltersTest extends TargetScenario {
  @Test
  void typeNarrowsToLayers() {
    project.push("--type", "bronze", "--type", "gold").exits(0);

    assertThat(catalog.tags(Spot.of(customer))).isEmpty();
    assertThat(catalog.upstream(Spot.of(revenue))).contains(customer.toString());
    assertThat(project.verify("--type", "bronze", "--type", "gold").exits(0).findings())
        .isEmpty();
    assertThat(project.plan().exits(0).tables()).containsExactly("customer");
  }

  @Test
  void typeTellsViewsFromTables() {
    project.write("contracts/top.yaml", contract("top", "gold", "physicalType: view"));

    project.pushHandingOver("--type", "table").exits(0);

    assertThat(project.verify("--type", "table").exits(0).findings()).isEmpty();
    assertThat(project.verify("--type", "view").exits(1).findingsByTable())
        .containsExactly("missing top");
  }

  @Test
  void urnTakesEveryWayToNameATable() {
    for (String name : List.of(
        "kiri:asset:silver:customer",
        "customer",
        customer.toString(),
        "urn:kirimana:silver:customer")) {
      assertThat(project.plan("--urn", name).exits(0).tables())
          .as(name)
          .containsExactly("customer");
    }
    assertThat(project.plan("--urn", "orders", "--urn", "revenue").exits(0).tables())
        .containsExactlyInAnyOrder("orders", "revenue");
  }

  @Test
  void aFilterThatMatchesNothingIsAnError() {
    assertThat(project.push("--urn", "customer", "--urn", "nothing").exits(2).err())
        .contains("nothing");
    project.verify("--urn", "nothing").exits(2);
    project.push("--type", "sliver").exits(2);
    assertThat(catalog.writeCount()).isZero();
  }

  @Test
  void anAmbiguousNameIsAnErrorThatListsTheCandidates() {
    project.write(
        "contracts/gold-customer.yaml",
        contract("customer", "gold", "description: Another.")
            .replace("shop.customer", "shop.other"));
    project.replace(REVENUE, "[customer, orders]", "[orders]");

    assertThat(project.push("--urn", "customer").exits(2).err())
        .contains("kiri:asset:silver:customer", "kiri:asset:gold:customer");
  }

  @ParameterizedTest
  @CsvSource({"--type, silver", "--urn, customer"})
  void whatIsLeftOutIsNeitherPrunedNorReported(String option, String value) {
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);
    catalog.setComment(Spot.of(orders), "Something else.");
    catalog.setTag(Spot.of(orders), "kiri_layer", "gold");

    assertThat(project.verify(option, value).exits(0).findings()).isEmpty();
    assertSendsNoWrite(
        () -> project.push(option, value, "--prune", "--accept-risk").exits(0));
  }

  @Test
  void noLineageNeitherWritesNorReportsIt() {
    project.pushHandingOver("--no-lineage").exits(0);

    assertThat(catalog.upstream(Spot.of(revenue))).isEmpty();
    assertThat(project.verify("--no-lineage").exits(0).findings()).isEmpty();
    assertThat(project.verify().exits(1).findingLines())
        .isNotEmpty()
        .allMatch(line -> line.matches("missing \\S+ lineage:.*"));
  }

  @Test
  void noLineageDoesNotRemoveItEvenWhenPruning() {
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);

    project.push("--no-lineage", "--prune").exits(0);

    assertThat(catalog.upstream(Spot.of(revenue)))
        .containsExactly(orders.toString(), customer.toString());
    assertThat(catalog.upstream(email)).containsExactly(orders + ".buyer");
  }

  @Test
  void excludeLeavesTablesAloneWithOrWithoutAContract() {
    project.pushHandingOver().exits(0);
    project.addTargetKey("exclude: [\"*.%s.*\", \"*.orders\"]".formatted(revenue.schema()));
    project.delete(REVENUE);
    catalog.setComment(Spot.of(orders), "Something else.");
    catalog.setTag(Spot.of(orders), "kiri_layer", "gold");

    assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(0));
    assertInStep();
  }

  @Test
  void manageWritesOnlyTheAspectsNamed() {
    project.addTargetKey("manage: [tags]");
    Optional<String> owner = catalog.owner(customer);

    project.push().exits(0);

    assertThat(catalog.tags(email)).containsKey("kiri_is_pii");
    assertThat(catalog.comment(email)).isEmpty();
    assertThat(catalog.owner(customer)).isEqualTo(owner);
    assertThat(catalog.upstream(Spot.of(customer))).isEmpty();
    assertInStep();
  }

  @Test
  void manageNeitherRemovesNorReportsTheOtherAspects() {
    assumeComments();
    project.pushHandingOver().exits(0);
    project.addTargetKey("manage: [comments]");
    project.replace(CUSTOMER, "[\"tier:gold\"]", "[]");
    project.replace(REVENUE, "[customer, orders]", "[orders]");
    catalog.setForeignTag(customer, "legal_hold", "true");

    assertSendsNoWrite(() -> project.push("--prune", "--accept-risk").exits(0));
    assertInStep();
  }
}
