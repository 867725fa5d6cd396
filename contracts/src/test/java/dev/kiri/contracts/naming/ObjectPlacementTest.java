package dev.kiri.contracts.naming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.Layout;
import dev.kiri.contracts.odcs.ContractReader;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectPlacementTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {name: shop, physicalType: catalog}                          | shop_{env} | silver        | catalog shop_dev
      {name: shop, physicalType: Catalog}                          |            |               | catalog shop
      {name: gold, physicalType: schema}                           | shop_{env} | silver        | schema shop_dev.gold
      {name: gold, physicalType: schema}                           | shop       | {layer}       | schema shop.gold
      {name: gold, physicalType: schema}                           | shop       | {env}_gold    | schema shop.dev_gold
      {name: gold, physicalType: schema}                           | shop       | {env}_{layer} | schema shop.dev_gold
      {name: hr, physicalType: schema}                             | shop       | {env}_{layer} | schema shop.hr
      {name: devices, physicalType: schema}                        | shop       | {domain}_{env} | schema shop.devices_dev
      {name: "{env}_hr", physicalType: schema}                     | shop       | {env}_{domain} | schema shop.dev_hr
      {name: g, physicalType: schema, customProperties: {kiri.target_schema: hr}} | shop | {env}_{domain} | schema shop.hr
      {name: gold, physicalType: schema}                           | shop       | gold_archive  | schema shop.gold
      {name: g, physicalName: "g_{env}", physicalType: schema}     | shop       |               | schema shop.g_dev
      {name: g, physicalName: other.gold, physicalType: schema}    |            |               | schema other.gold
      {name: g, physicalType: schema, customProperties: {kiri.target_schema: hr}} | shop | silver | schema shop.hr
      {name: raw.csv, physicalType: volume}                        | shop       | silver        | volume shop.silver.raw.csv
      {name: f, physicalName: bronze.files, physicalType: volume}  | shop       | silver        | volume shop.bronze.files
      {name: churn, physicalType: registered_model}                | shop       | ml            | model shop.ml.churn
      """)
  void anObjectIsPlacedByTheTarget(String object, String catalog, String schema, String expected) {
    Placer placer = new Placer(new Layout(() -> "unity-oss", "dev", catalog, schema), Map.of());

    assertThat(placer.place(read(object).assets().get(0).header()).label()).isEqualTo(expected);
  }

  @Test
  void aVolumeAndATableOfOneNameAndLayerHaveAUrnEach() {
    assertThat(
            read("{name: a, physicalType: volume, customProperties: {kiri.layer: gold}}, {name: a, customProperties: {kiri.layer: gold}}")
                .assets())
        .extracting(asset -> asset.header().type())
        .containsExactly("volume", "gold");
  }

  @Test
  void theColumnsOfAVolumeCountOnlyTowardsItsPii() {
    ContractReader.Reading reading =
        read("{name: a, physicalType: volume, properties: [{name: email, tags: [pii]}]}");

    assertThat(reading.assets().get(0).columns()).isEmpty();
    assertThat(reading.assets().get(0).pii()).isNotNull();
    assertThat(reading.problems())
        .singleElement()
        .extracting(Problem::cause)
        .asString()
        .contains("a volume has no columns");
  }

  @Test
  void theFixForASchemaOutsideTheTargetGivesAPatternThatExcludesIt() {
    Placer placer = new Placer(new Layout(() -> "unity-oss", "dev", "shop", null), Map.of());
    AssetHeader schema = read("{name: g, physicalName: other.gold, physicalType: schema}")
        .assets()
        .get(0)
        .header();

    assertThatThrownBy(() -> placer.requireInsideTarget(schema, placer.place(schema)))
        .isInstanceOfSatisfying(
            InvalidInputException.class,
            invalid -> assertThat(invalid.problems().get(0).fix())
                .contains("add 'other.gold.*' to")
                .doesNotContain("table"));
  }

  @Test
  void aCatalogsNameHasOnePart() {
    assertThat(read("{name: a, physicalName: a.b, physicalType: catalog}").problems())
        .extracting(Problem::cause)
        .containsExactly("'a.b' is not the name of a catalog");
  }

  private static ContractReader.Reading read(String objects) {
    return new ContractReader(Governance.DEFAULT, Map.of())
        .read(
            "c.yaml",
            "{apiVersion: v3.1.0, kind: DataContract, schema: [%s]}"
                .formatted(objects)
                .getBytes(UTF_8));
  }
}
