package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Run;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code kiri doctor}, which may never write. */
class DatabricksDoctorTest extends StandInScenario {
  private static final Pattern GRANT =
      Pattern.compile("GRANT (.+?) ON (METASTORE|CATALOG|SCHEMA|TABLE) ?(\\S*) TO `([^`]+)`");

  @Test
  void passesWhereAPushWould() {
    assertThat(doctor().exits(0).out())
        .contains(KIRI, StandInWarehouse.ID, "1 visible")
        .doesNotContain("GRANT");
    assertThat(JsonText.parse(
            doctor("--target", "test", "--format", "json").exits(0).out()))
        .isNotEmpty();
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "USE_CATALOG",
        "USE_SCHEMA",
        "SELECT",
        "MODIFY",
        "APPLY_TAG",
        "CREATE_EXTERNAL_METADATA"
      })
  void printsTheGrantThatMakesAPushWork(Privilege lacking) {
    standIn.grants.revoke(KIRI, lacking);
    workspace.metastore().revoke(KIRI, lacking);

    Run doctor = doctor();

    assertThat(doctor.exitCode()).as(doctor.toString()).isIn(1, 3);
    assertThat(doctor.out()).containsPattern("GRANT .*" + lacking.name().replace('_', ' '));
    assertThat(project.pushHandingOver().exitCode()).isNotZero();
    GRANT.matcher(doctor.out()).results().forEach(grant -> {
      StoredSecurable on = grant.group(2).equals("METASTORE")
          ? workspace.metastore()
          : workspace.metastore().securable(grant.group(3).replace("`", ""));
      for (String privilege : grant.group(1).split(", ")) {
        on.grant(grant.group(4), Privilege.valueOf(privilege.replace(' ', '_')));
      }
    });
    doctor().exits(0);
    project.pushHandingOver().exits(0);
  }

  @Test
  void saysThatHandingATableOverNeedsManage() {
    assertThat(doctor().out()).doesNotContain("MANAGE");
    standIn.grants.revoke(KIRI, Privilege.MANAGE);
    standIn.grants.grant(KIRI, Privilege.ALL_PRIVILEGES);

    assertThat(doctor().exits(1).out()).contains("GRANT MANAGE ON SCHEMA `acme`.`silver`");
    assertThat(project.pushHandingOver().exits(1).err()).contains("MANAGE");
  }

  @Test
  void countsWhatComesThroughAGroupOrWithAllPrivileges() {
    standIn.grants.revoke(KIRI, Privilege.values());
    standIn.grants.grant(StandInCatalog.KIRIS_GROUP, Privilege.ALL_PRIVILEGES, Privilege.MANAGE);
    workspace.enable(Quirk.EMPTY_PAGES);

    assertThat(doctor().exits(0).out()).doesNotContain("GRANT");
  }

  @Test
  void countsGrantsOnTheSchemas() {
    standIn.grants.revoke(KIRI, Privilege.APPLY_TAG);
    Stream.of(orders, customer, revenue)
        .forEach(table -> workspace
            .metastore()
            .securable(table.catalog() + "." + table.schema())
            .grant(KIRI, Privilege.APPLY_TAG));

    assertThat(doctor().exits(0).out()).doesNotContain("GRANT");
  }

  @Test
  void asksForNothingThatAnUnmanagedAspectWouldNeed() {
    project.addTargetKey("manage: [tags]");
    standIn.grants.revoke(KIRI, Privilege.MODIFY, Privilege.MANAGE);
    workspace.metastore().revoke(KIRI, Privilege.CREATE_EXTERNAL_METADATA);

    assertThat(doctor().exits(0).out()).doesNotContain("GRANT");
    project.push().exits(0);
  }

  @Test
  void saysThatCommentsNeedAWarehouse() {
    project.removeTargetKey("warehouse_id");

    assertThat(doctor().exits(1).out()).contains("warehouse_id");
  }

  @Test
  void saysThatTheWarehouseMayNotBeUsed() {
    workspace.warehouse().bar(KIRI);

    assertThat(doctor().exits(1).out())
        .contains(StandInWarehouse.ID)
        .containsIgnoringCase("can use");
  }

  @Test
  void saysThatLineageCannotBeRead() {
    answer(
        call -> call.path().contains("lineage-tracking"),
        Reply.error(403, "PERMISSION_DENIED", "Not enabled."));

    assertThat(doctor().exits(1).out()).contains("Not enabled.").doesNotContain("GRANT");
  }

  @Test
  void tellsBadConfigFromNoAccess() {
    project.setVariable("DATABRICKS_TOKEN", "wrong");
    doctor().exits(3);

    project.addTargetKey("warehouse: abc123");
    assertThat(doctor().exits(2).err()).contains("warehouse_id");
  }

  private Run doctor(String... options) {
    int writes = workspace.writeCount();
    Run run = project.kiri("doctor", options);
    assertThat(workspace.writeCount()).as("writes sent").isEqualTo(writes);
    return run;
  }
}
