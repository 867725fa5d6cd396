package dev.kiri.sandbox.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.LiveSecurables;
import dev.kiri.sandbox.fixture.Repository;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** Descriptions of the fields within a column. */
@MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#oneOfEachType")
class NestedFieldsTest extends TargetScenario {
  private static final String FILE = "contracts/parcel.yaml";

  @Test
  void areWrittenVerifiedAndUndone() {
    LiveSecurables live = (LiveSecurables) catalog;
    SeedTableName parcel = new SeedTableName(catalog.name(), "gold", "parcel");
    catalog.createTable(
        parcel,
        List.of(
            column(
                "address",
                "struct<Zip:string,`a.b c``d`:string,kept:string>",
                struct(field("Zip", ""), field("a.b c`d", ""), field("kept", "By hand."))),
            column(
                "lines",
                "array<struct<sku:string>>",
                "{'type': 'array', 'containsNull': true, 'elementType': %s}"
                    .formatted(struct(field("sku", "")))),
            column(
                "fees",
                "map<string,struct<cents:string>>",
                "{'type': 'map', 'keyType': 'string', 'valueContainsNull': true, 'valueType': %s}"
                    .formatted(struct(field("cents", ""))))));
    project.delete("contracts");
    project.write(FILE, contract("parcel", "gold", """
        properties:
          - name: address
            description: Where to.
            properties:
              - {name: zip, description: The postcode.}
              - {name: "a.b c`d", description: It's odd.}
          - name: lines
            items:
              properties: [{name: sku, description: The article.}]
          - name: fees
            map:
              key: {logicalType: string}
              value:
                properties: [{name: cents, description: With VAT.}]
        """));
    assertThat(project.plan("--offline").exits(0).changeLines())
        .contains("parcel#lines comment:element.sku");

    project.write("plan.ndjson", project.plan().exits(0).out());
    project.pushWithReceipt("--plan", "plan.ndjson");
    assertThat(live.fieldComments(parcel))
        .isEqualTo(Map.of(
            "Zip",
            "The postcode.",
            "a.b c`d",
            "It's odd.",
            "kept",
            "By hand.",
            "sku",
            "The article.",
            "cents",
            "With VAT."));
    assertThat(catalog.comment(Spot.of(parcel, "address"))).isEqualTo("Where to.");
    assertInStep();

    // A contract may list an array's fields without its items.
    project.replace(FILE, "    items:\n          ", "    ");
    new Repository(project);
    project.replace(FILE, "The article.", "The product.");
    Run review = project.plan("--changed-since", "main").exits(0);
    assertThat(review.changeLines()).containsExactly("parcel#lines comment:element.sku");
    assertThat(review.risks()).isEmpty();

    project.replace(FILE, "With VAT.", "Without VAT.");
    project.replace(FILE, "name: sku", "name: gone");
    assertThat(project.verify().exits(1).findingLines())
        .containsExactlyInAnyOrder(
            "stale parcel#fees comment:value.cents", "unsupported parcel#lines comment:gone");

    project.delete(FILE);
    project.adopt(catalog, "--schema", "gold").exits(0);
    assertThat(String.join("", project.filesUnder("contracts")))
        .contains("The postcode.", "The article.", "With VAT.");
    assertThat(project.verify("--urn", "parcel").exits(0).findings()).isEmpty();

    project.undo("--no-dry-run", "--accept-risk").exits(0);
    assertThat(live.fieldComments(parcel)).isEqualTo(Map.of("kept", "By hand."));
  }

  private static SeedColumn column(String name, String typeText, String deltaType) {
    return SeedColumn.of(name, typeText, JsonText.parse(deltaType.replace('\'', '"')));
  }

  private static String struct(String... fields) {
    return "{'type': 'struct', 'fields': [%s]}".formatted(String.join(", ", fields));
  }

  private static String field(String name, String comment) {
    return "{'name': '%s', 'type': 'string', 'nullable': true, 'metadata': {%s}}"
        .formatted(name, comment.isEmpty() ? "" : "'comment': '" + comment + "'");
  }
}
