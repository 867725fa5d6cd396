package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.Spot;
import org.junit.jupiter.api.Test;

/** An edge and its column mappings are one object here. */
class WaivedLineageTest extends StandInScenario {

  @Test
  void aWaivedMappingIsNeitherWrittenNorRemovedWithItsEdge() {
    project.write("waivers.yml", "- {finding: missing, object: 'customer#email', reason: Later}");
    project.pushHandingOver().exits(0);
    assertThat(catalog.upstream(Spot.of(customer))).containsExactly(orders.toString());
    assertThat(catalog.upstream(email)).isEmpty();
    project.verify().exits(0);

    project.delete("waivers.yml");
    project.push().exits(0);
    project.write(CUSTOMER, project.read(CUSTOMER).replaceAll(".*kiri.lineage.*\n", ""));
    project.write("waivers.yml", "- {finding: extra, object: 'customer#email', reason: Keep}");

    assertSendsNoWrite(() -> project.push().exits(0));
    project.verify().exits(0);
  }
}
