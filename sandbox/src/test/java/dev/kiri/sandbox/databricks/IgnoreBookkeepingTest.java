package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IgnoreBookkeepingTest extends StandInScenario {

  @Test
  void aTeamThatOnlyReadsIsGreenOnTheDayItAdoptsAndRedOnRealDrift() {
    catalog.setTag(email, "pii", "email");
    catalog.setTag(email, "sensitivity", "confidential");
    project.delete("contracts");
    project.adopt(catalog).exits(0);

    project.verify().exits(1);
    assertThat(project.verify("--ignore-bookkeeping").exits(0).findings()).isEmpty();
    assertThat(project.kiri("catalog verify --ignore-bookkeeping").exits(0).out())
        .isEmpty();

    catalog.removeTag(email, "pii");
    assertThat(project.verify("--ignore-bookkeeping").exits(1).findingLines())
        .contains("foreign customer#email tag:pii", "missing customer#email tag:kiri_is_pii");
  }
}
