package dev.kiri.sandbox.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.databricks.StandInScenario;
import dev.kiri.sandbox.fixture.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmDatabaseTest extends StandInScenario {
  @Test
  void aVariableInServersGivesThePlanThatAFreshCheckoutGives() {
    project.write(
        ORDERS,
        project.read(ORDERS)
            + "servers: [{server: test, type: databricks, catalog: %s, schema: \"${RAW}\"}]\n"
                .formatted(catalog.name()));
    project.replace(REVENUE, "[customer, orders]", "[%s.orders]".formatted(orders.schema()));
    catalog.createTable(
        new SeedTableName(catalog.name(), "landing", "orders"),
        List.of(SeedColumn.of("buyer", "string"), SeedColumn.of("amount", "decimal(10,2)")));
    project.setVariable("RAW", orders.schema());
    assertThat(project.plan().err()).doesNotContain("no contract describes");

    project.setVariable("RAW", "landing");
    Run warm = project.plan();
    project.forgetLocalState();

    assertThat(warm.err()).contains("no contract describes");
    assertThat(warm).isEqualTo(project.plan());
  }
}
