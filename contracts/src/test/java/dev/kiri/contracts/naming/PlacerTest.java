package dev.kiri.contracts.naming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Layer;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Placement;
import dev.kiri.contracts.config.Layout;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacerTest {
  private static final Placement.Place QUALIFIER = new Placement.Place("from_name", "named", 3);
  private static final List<Placement.Server> SERVERS = List.of(
      new Placement.Server("development", null, null, new Placement.Place("dev", "scratch", 4)),
      new Placement.Server(
          "main", null, "Production", new Placement.Place("${CATALOG:-served}", null, 5)));

  private final Placer placer = new Placer(
      new Layout(() -> "unity-oss", "production", "{env}_{domain}", "{layer}"), Map.of());

  @Test
  void catalogAndSchemaEachComeFromTheFirstPlaceThatNamesThem() {
    assertThat(placer.place(asset(Placement.UNSTATED))).hasToString("production_sales.gold.orders");
    assertThat(placer.place(asset(new Placement(null, List.of(), QUALIFIER))))
        .hasToString("from_name.named.orders");
    assertThat(placer.place(asset(new Placement(null, SERVERS, QUALIFIER))))
        .hasToString("served.named.orders");
    assertThat(placer.place(
            asset(new Placement(new Placement.Place(null, "stated", 2), SERVERS, QUALIFIER))))
        .hasToString("served.stated.orders");
  }

  @Test
  void aTableOutsideTheTargetsCatalogIsRefused() {
    AssetHeader asset = asset(new Placement(null, List.of(), QUALIFIER));

    assertThatThrownBy(() -> placer.requireInsideTarget(asset, placer.place(asset)))
        .hasMessageContaining("outside the target's catalog 'production_sales'");
  }

  @Test
  void theTargetReachesEveryDomainsCatalog() {
    assertThat(placer.catalogPattern()).isEqualTo("production_*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"${UC_TOKEN}", "x_${UNSET:-${UC_TOKEN}}", "${GH_PAT:-sales}"})
  void aContractCannotPutACredentialInATableName(String schema) {
    assertThatThrownBy(() -> placeIn(schema))
        .hasMessageContaining("named like a credential")
        .hasMessageNotContaining("hidden");
  }

  @Test
  void aVariableNamedAsASchemaIsExpanded() {
    assertThat(placeIn("${AUTH_SCHEMA}")).hasToString("acme.auth.orders");
  }

  private static ObjectId placeIn(String schema) {
    Map<String, String> environment =
        Map.of("UC_TOKEN", "hidden", "GH_PAT", "hidden", "AUTH_SCHEMA", "auth");
    Placement.Server server =
        new Placement.Server("prod", null, null, new Placement.Place(null, schema, 4));
    return new Placer(new Layout(() -> "unity-oss", "prod", "acme", null), environment)
        .place(asset(new Placement(null, List.of(server), null)));
  }

  private static AssetHeader asset(Placement placement) {
    return new AssetHeader(
        new Location("orders.yaml", 1),
        "orders",
        "orders",
        AssetHeader.Kind.TABLE,
        Layer.GOLD,
        "sales",
        AssetHeader.Status.ACTIVE,
        placement);
  }
}
