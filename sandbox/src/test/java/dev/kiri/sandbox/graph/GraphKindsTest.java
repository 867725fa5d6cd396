package dev.kiri.sandbox.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.UnityClient;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.unity.SharedUnity;
import dev.kiri.sandbox.unity.UnityCatalog;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Catalogs, schemas, volumes and models in the graph. The volume has the name of a table. */
class GraphKindsTest extends ShopScenario {
  @Override
  protected LiveCatalog newCatalog() {
    return new UnityCatalog();
  }

  @BeforeEach
  void describeOneOfEach() {
    SharedUnity.CLIENT.createVolume(orders);
    describe("catalog", "shop", "bronze", "");
    describe("schema", "bronze", "bronze", "");
    describe("volume", "orders", "bronze", "");
    describe("model", "churn", "gold", ", {property: kiri.lineage.upstream, value: [customer]}");
    project.replace(
        REVENUE,
        "[customer, orders]",
        "[customer, orders, \"kiri:asset:volume:orders\", churn, bronze]");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachCarriesItsContractOnItsOwnNode(boolean pulled) {
    if (pulled) {
      project.kiri("catalog pull").exits(0);
    }

    assertThat(ask("""
        MATCH (:Contract)-[:DESCRIBES]->(n)-[:TAGGED_WITH]->(:Tag {key: 'kept', value: 'long'}),
          (n)-[:OWNED_BY]->(:Owner {name: 'sales@example.com'})
        WHERE n.pii AND n.classification = 'confidential'
        RETURN label(n), n.id, n.urn, n.description
        """))
        .containsExactlyInAnyOrder(
            "Catalog,%s,kiri:asset:catalog:shop,A catalog.".formatted(catalog.name()),
            "Schema,%s.bronze,kiri:asset:schema:bronze,A schema.".formatted(catalog.name()),
            "Volume,%s,kiri:asset:volume:orders,A volume.".formatted(orders),
            "Model,%s.gold.churn,kiri:asset:model:churn,A model.".formatted(catalog.name()));
    assertThat(ask("MATCH (a:Asset) RETURN a.name"))
        .containsExactlyInAnyOrder("orders", "customer", "revenue");
    assertThat(ask("MATCH (a)-[:FEEDS]->(b) RETURN label(a), a.name, b.name"))
        .containsExactlyInAnyOrder(
            "Volume,orders,revenue", "Model,churn,revenue", "Asset,customer,churn");
  }

  @Test
  void driftStaysWithItsOwnObject() {
    project.delete("contracts/model.yaml");
    project.pushHandingOver().exits(0);
    SharedUnity.CLIENT.send(
        "PATCH", UnityClient.API + "/volumes/" + orders, Map.of("comment", "Edited."));
    project.verify().exits(1);

    assertThat(
            ask(
                "MATCH (n)-[:HAS_FINDING]->(f:Finding) WHERE f.drift AND n.drifts RETURN label(n), f.actual"))
        .containsExactly("Volume,Edited.");
  }

  @Test
  void everyOutletKnowsThem() {
    SharedUnity.CLIENT.createVolume(revenue);
    project.kiri("catalog pull").exits(0);

    project.kiri("graph check --only no-contract").exits(0);
    assertThat(ask("MATCH (:Schema)-[:HAS_VOLUME]->(v:Volume) WHERE v.live RETURN v.name, v.kind"))
        .containsExactlyInAnyOrder("orders,EXTERNAL", "revenue,EXTERNAL");
    assertThat(project.kiri("catalog lineage", revenue.toString()).exits(0).out())
        .contains(
            "volume:" + orders,
            "model:" + catalog.name() + ".gold.churn",
            "schema:" + catalog.name() + ".bronze");
    assertThat(project.kiri("catalog impact", "volume:" + orders).exits(0).out())
        .contains(revenue.toString())
        .doesNotContain(customer.toString());
    assertThat(project.kiri("graph export --to html").exits(0).out())
        .contains("\"id\":\"volume:" + orders);
    project.kiri("graph export --to csv -o csv").exits(0);
    assertThat(project.read("csv/nodes/Volume.csv")).contains("A volume.");
    project.kiri("graph export --to markdown -o documents").exits(0);
    assertThat(project.read("documents/volume." + orders + ".md"))
        .contains("A volume.", "`confidential`", "(table." + revenue + ".md)");
    assertThat(project.read("documents/schema." + catalog.name() + ".bronze.md"))
        .contains("A schema.", "(volume." + orders + ".md)", "(table." + orders + ".md)");
  }

  private void describe(String kind, String name, String layer, String moreProperties) {
    project.write(
        "contracts/" + kind + ".yaml",
        contract(name, layer, """
        physicalType: %1$s
        description: A %1$s.
        tags: [pii, "kept:long"]
        customProperties: [{property: kiri.classification, value: confidential}%2$s]
        """.formatted(kind, moreProperties))
            .replace("id: shop." + name, "id: shop." + kind));
  }

  private List<String> ask(String cypher) {
    return project
        .kiri("graph query --format csv", cypher)
        .exits(0)
        .out()
        .lines()
        .skip(1)
        .map(line -> line.replace("\"", ""))
        .toList();
  }
}
