package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.databricks.sdk.service.catalog.UpdateSchema;
import dev.kiri.sandbox.fixture.SeedObject;
import dev.kiri.sandbox.fixture.Spot;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What catalogs, schemas, volumes and models need on Databricks. */
class DatabricksSecurablesTest extends StandInScenario {
  private static final Pattern GRANT = Pattern.compile("GRANT (.+?) ON (\\w+) (\\S+) TO ");

  @Test
  void doctorPrintsTheGrantsThatMakeAPushWorkWithoutAWarehouse() {
    project.delete("contracts");
    project.removeTargetKey("warehouse_id");
    describeOtherKinds(
        "customProperties: [{property: kiri.principal, value: %s}]".formatted(principal));
    standIn.grants.revoke(
        KIRI, Privilege.APPLY_TAG, Privilege.MANAGE, Privilege.READ_VOLUME, Privilege.EXECUTE);

    String advice = project.kiri("doctor").exits(1).out();
    assertThat(advice)
        .contains(
            "GRANT APPLY TAG, MANAGE ON CATALOG `acme` TO",
            "GRANT APPLY TAG, MANAGE ON SCHEMA `acme`.`bronze` TO",
            "GRANT READ VOLUME, APPLY TAG, MANAGE ON VOLUME `acme`.`bronze`.`orders` TO",
            "GRANT EXECUTE, MANAGE ON FUNCTION `acme`.`bronze`.`orders` TO")
        .doesNotContain("SELECT", "warehouse_id");
    assertThat(project.push("--accept-risk").exitCode()).isNotZero();

    GRANT
        .matcher(advice)
        .results()
        .forEach(grant -> Stream.of(grant.group(1).split(", "))
            .forEach(privilege -> workspace
                .metastore()
                .securable(grant.group(2), grant.group(3).replace("`", ""))
                .grant(KIRI, Privilege.valueOf(privilege.replace(' ', '_')))));
    assertThat(project.kiri("doctor").exits(0).out()).doesNotContain("GRANT");
    project.pushHandingOver().exits(0);
    project.verify().exits(0);
    assertThat(standIn.state(new SeedObject("volume", orders.toString())).comment())
        .isEqualTo("Ours.");
  }

  @Test
  void anOwnerNeedsNoGrantAndHandsOverLast() {
    standIn.grants.revoke(KIRI, Privilege.MANAGE, Privilege.APPLY_TAG, Privilege.USE_SCHEMA);
    project.delete(CUSTOMER);
    project.delete(REVENUE);
    project.addTargetKey("exclude: [acme.silver, acme.gold]");
    project.write(
        "contracts/schema.yaml",
        contract(
            "bronze",
            "bronze",
            "physicalType: schema\ndescription: Ours.\ncustomProperties: [{property: kiri.principal, value: %s}]\n"
                .formatted(principal)));
    SeedObject schema = new SeedObject("schema", "acme.bronze");
    standIn.securable(schema).setOwner(KIRI);
    standIn.table(orders).setOwner(KIRI);

    assertThat(project.kiri("doctor").exits(0).out()).doesNotContain("GRANT");
    project.pushHandingOver().exits(0);
    assertThat(standIn.state(schema).owner()).isEqualTo(principal);
    assertThat(catalog.comment(Spot.of(orders))).isEqualTo("Orders as received.");
  }

  @Test
  void aVolumeThatMayOnlyBeBrowsedMattersOnceItIsDescribed() {
    workspace.metastore().createVolume(orders);
    standIn.grants.revoke(KIRI, Privilege.READ_VOLUME);
    standIn.grants.grant(KIRI, Privilege.BROWSE);
    project.pushHandingOver().exits(0);
    assertThat(project.verify().exits(0).findings()).isEmpty();

    project.write(
        "contracts/volume.yaml",
        contract("orders", "bronze", "physicalType: volume\n").replace("id: shop.", "id: volume."));
    assertThat(project.verify().exits(3).out()).contains("READ VOLUME");
  }

  @Test
  void theStandInRefusesAnEmptyUpdate() {
    assertThatThrownBy(
            () -> standIn.sdk.schemas().update(new UpdateSchema().setFullName("acme.bronze")))
        .hasMessageContaining("Nothing to update");
  }
}
