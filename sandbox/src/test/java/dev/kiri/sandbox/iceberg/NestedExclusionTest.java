package dev.kiri.sandbox.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.Pulled;
import dev.kiri.sandbox.fixture.ShopScenario;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A pattern for the namespaces nested under one leaves that namespace's own tables in. */
class NestedExclusionTest extends ShopScenario {
  private SeedTableName nested;

  @Override
  protected LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }

  @BeforeEach
  void excludeWhatIsNestedUnderGold() {
    nested = new SeedTableName(catalog.name(), revenue.schema() + ".daily", "totals");
    catalog.createTable(nested, List.of(ID));
    project.addTargetKey("exclude: [\"%s.%s.*.*\"]".formatted(catalog.name(), revenue.schema()));
  }

  @Test
  void verifyFindsATableThatLostItsContract() {
    project.push("--accept-risk").exits(0);
    project.delete(REVENUE);

    assertThat(project.verify().exits(1).findingLines()).containsExactly("extra revenue");
  }

  @Test
  void pullAndAdoptSeeIt() {
    project.delete(REVENUE);
    Pulled pulled = new Pulled(project);

    pulled.pull();
    project.adopt(catalog).exits(0);

    assertThat(pulled.ids("tables")).contains(revenue.toString()).doesNotContain(nested.toString());
    assertThat(String.join("", project.filesUnder("contracts")))
        .contains("name: revenue")
        .doesNotContain("name: totals");
  }
}
