package dev.kiri.graph.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.observed.ObservationKind;
import org.junit.jupiter.api.Test;

class ExportCoverageTest {
  private static final ObjectId VOLUME = new ObjectId(ObjectKind.VOLUME, "acme", "silver", "files");

  @Test
  void aVolumesTagsAreNotGoneJustBecauseNoTableHasItsName() {
    String stored = Provenance.of(ObservationKind.TAGS, VOLUME);
    SampleEstate estate = new SampleEstate("shop").table("silver", "customer", "");

    assertThat(Provenance.parse(stored)).contains(new Provenance(ObservationKind.TAGS, VOLUME));
    assertThat(new ExportCoverage(estate.pulledOnly(ObservationKind.TABLES)).includes(stored))
        .isFalse();
    assertThat(new ExportCoverage(estate.pulledOnly(ObservationKind.VOLUMES)).includes(stored))
        .isTrue();
  }
}
