package dev.kiri.sandbox.unity;

import static dev.kiri.sandbox.unity.SharedUnity.CLIENT;
import static dev.kiri.sandbox.unity.UnityCatalog.PROXY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the open-source server would let a careless client do harm. */
class UnityTrapsTest extends ShopScenario {
  private final UnityCatalog unity = new UnityCatalog();

  @Override
  protected LiveCatalog newCatalog() {
    return unity;
  }

  @Test
  void columnCommentsLeaveNestedTypesAndFieldMetadataAsTheyWere() {
    SeedColumn address =
        SeedColumn.of("address", "struct<Street:string,lines:array<string>>", JsonText.parse("""
        {"type": "struct", "fields": [
          {"name": "Street", "type": "string", "nullable": false, "metadata": {"comment": "Nested."}},
          {"name": "lines", "nullable": true, "metadata": {},
           "type": {"type": "array", "elementType": "string", "containsNull": false}}]}"""));
    SeedColumn scores = SeedColumn.of("scores", "map<string,bigint>", JsonText.parse("""
        {"type": "map", "keyType": "string", "valueType": "long", "valueContainsNull": true}"""));
    catalog.dropTable(customer);
    catalog.createTable(
        customer,
        List.of(ID, address, EMAIL, scores, SeedColumn.of("seen", "timestamp_ntz"), NOTE, COUNTRY));
    CLIENT.editColumns(
        customer,
        fields -> fields
            .get(2)
            .withObjectProperty("metadata")
            .put("__CHAR_VARCHAR_TYPE_STRING", "varchar(80)"));
    List<String> shape = catalog.shape(customer);
    JsonNode expected = CLIENT.deltaMetadata(customer).path("columns");
    expected.withObject("/fields/0/metadata").put("comment", "The key.");
    expected.withObject("/fields/2/metadata").put("comment", "Where receipts go.");

    project.pushHandingOver().exits(0);

    assertThat(CLIENT.deltaMetadata(customer).path("columns")).isEqualTo(expected);
    assertThat(catalog.shape(customer)).isEqualTo(shape);
  }

  @Test
  void aProbeLeavesNoEmptyCommentInTheSchema() {
    JsonNode before = CLIENT.deltaMetadata(revenue).path("columns");

    project.kiri("doctor", "--probe", revenue.toString()).exits(0);

    assertThat(CLIENT.deltaMetadata(revenue).path("columns")).isEqualTo(before);
  }

  @Test
  void sendsNoSchemaWhenNoColumnCommentDiffers() {
    project.push("--urn", "revenue").exits(0);

    assertThat(PROXY.writes()).isNotEmpty().noneMatch(call -> call.body().contains("set-columns"));
  }

  @Test
  void columnCommentsAreUnsupportedWhereTheyWouldTurnVarcharIntoString() {
    catalog.dropTable(customer);
    catalog.createTable(customer, List.of(ID, EMAIL, NOTE, SeedColumn.of("country", "varchar(2)")));
    List<String> shape = catalog.shape(customer);

    assertThat(project.pushHandingOver().exits(0).err())
        .containsIgnoringCase("unsupported")
        .contains("varchar(2)");

    assertThat(catalog.shape(customer)).isEqualTo(shape);
    assertThat(catalog.comment(Spot.of(customer))).startsWith("One row per customer.");
    assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
    assertThat(project.verify().exits(0).findingsByTable()).containsExactly("unsupported customer");
    project.verify("--fail-on", "unsupported").exits(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"view", "parquet"})
  void otherKindsOfTableAreUnsupported(String kind) {
    List<SeedColumn> columns = List.of(SeedColumn.of("total", "double"));
    catalog.dropTable(revenue);
    if (kind.equals("view")) {
      CLIENT.createView(revenue, columns);
    } else {
      CLIENT.createTable(revenue, columns, Map.of("data_source_format", "PARQUET"));
    }

    Run push = project.pushHandingOver().exits(0);

    assertThat(push.tables()).containsExactlyInAnyOrder("orders", "customer");
    assertThat(push.err()).containsIgnoringCase("unsupported").contains(revenue.toString());
    assertThat(project.verify("--fail-on", "all").exits(0).findingsByTable())
        .containsExactly("unsupported revenue");
  }

  @Test
  void anOverlongValueIsBlockedWhilePlanningAndTheRestGoesAhead() {
    project.replace(ORDERS, "Orders as received.", "x".repeat(65_536));
    project.replace(REVENUE, "Revenue so far.", "x".repeat(65_535));
    project.replace(CUSTOMER, "Where receipts go.", "🎬".repeat(32_768));
    project.replace(CUSTOMER, "mask=email", "k".repeat(250) + "=email");

    assertThat(project.plan().exits(1).err()).containsIgnoringCase("blocked");
    Run push = project.pushHandingOver().exits(1);

    assertThat(push.records())
        .extracting(call -> call.path("status").asText())
        .containsOnly("applied");
    assertThat(catalog.comment(Spot.of(orders))).isEmpty();
    assertThat(catalog.comment(Spot.of(orders, "amount"))).isEqualTo("With VAT.");
    assertThat(catalog.comment(Spot.of(revenue))).hasSize(65_535);
    assertThat(catalog.tags(email)).containsEntry("kiri_is_pii", "true");
  }

  @Test
  void aColumnAddedBetweenReadAndWriteSurvives() {
    PROXY.before(
        CatalogProxy.Call::isWrite,
        () -> catalog.reshape(
            customer, List.of(ID, EMAIL, NOTE, COUNTRY, SeedColumn.of("phone", "string"))));

    project.pushHandingOver("--urn", "customer").exits(0);

    assertThat(catalog.shape(customer)).hasSize(5).last().asString().contains("phone");
    assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
    assertThat(catalog.comment(Spot.of(customer, "note"))).isEqualTo("Written by hand.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"kiri_is_pii", "set-columns"})
  void aColumnAddedAtAnyPointBeforeTheCommentsSurvives(String writeHolding) {
    project.pushHandingOver().exits(0);
    catalog.removeTag(email, "kiri_is_pii");
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    PROXY.before(
        call -> call.body().contains(writeHolding),
        () -> catalog.reshape(
            customer, List.of(ID, EMAIL, NOTE, COUNTRY, SeedColumn.of("phone", "string"))));

    project.push().exits(0);

    assertThat(catalog.shape(customer)).hasSize(5);
    assertThat(catalog.comment(email)).isEqualTo("Where invoices go.");
  }

  @Test
  void aRefusedFirstCallDoesNotLetTheRestGoUnchecked() {
    project.pushHandingOver().exits(0);
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    project.replace(CUSTOMER, "One row per customer.", "Customers.");
    PROXY.intercept(call -> {
      if (!call.body().contains("set-columns")) {
        return Optional.empty();
      }
      catalog.setComment(Spot.of(customer), "Just written by someone else.");
      return Optional.of(CatalogProxy.json(400, "{}"));
    });

    project.push().exits(1);

    assertThat(catalog.comment(Spot.of(customer))).isEqualTo("Just written by someone else.");
  }

  @Test
  void aCommentWrittenBetweenReadAndWriteIsNotOverwritten() {
    PROXY.before(
        CatalogProxy.Call::isWrite,
        () -> catalog.setComment(email, "Just written by someone else."));

    Run push = project.pushHandingOver("--urn", "customer").exits(1);

    assertThat(push.records()).extracting(call -> call.path("status").asText()).contains("failed");
    assertThat(catalog.comment(email)).isEqualTo("Just written by someone else.");
  }

  @Test
  void aTagSetBetweenTheLastReadAndTheWriteIsNotOverwritten() {
    project.pushHandingOver().exits(0);
    project.replace(CUSTOMER, "mask=email", "mask=none");
    PROXY.before(CatalogProxy.Call::isWrite, () -> catalog.setTag(email, "mask", "full"));

    project.push("--accept-risk").exits(1);

    assertThat(catalog.tags(email)).containsEntry("mask", "full");
  }

  @Test
  void anOwnerWhoDoesNotExistFailsOnlyTheLastCall() {
    project.replace(CUSTOMER, principal, "nobody@example.com");

    assertThat(project.pushHandingOver().exits(1).err()).contains("nobody@example.com");

    assertThat(project.verify().exits(1).findingLines()).containsExactly("missing customer owner");
  }

  @Test
  void systemPropertiesAreNeitherForeignNorWritable() {
    CLIENT.setProperty(customer, "delta.appendOnly", "true");
    project.replace(CUSTOMER, "tier:gold", "delta.appendOnly:false");

    project.pushHandingOver().exits(0);

    assertThat(unity.properties(customer)).containsEntry("delta.appendOnly", "true");
    assertInStep();
  }

  @Test
  void aSourceUpstreamIsNamedByItsUrn() {
    project.write("contracts/crm.yaml", contract("crm", "source", "description: The CRM."));
    project.replace(REVENUE, "[customer, orders]", "[crm, orders]");

    project.pushHandingOver().exits(0);

    assertThat(catalog.upstream(Spot.of(revenue)))
        .containsExactly("kiri:asset:source:crm", orders.toString());
    assertInStep();
  }

  @Test
  void columnsWithDotsInTheirNamesKeepTheirOwnTags() {
    catalog.reshape(
        revenue, List.of(SeedColumn.of("total", "double"), SeedColumn.of("total.net", "double")));
    project.write(
        REVENUE, project.read(REVENUE) + "      - {name: total.net, classification: restricted}\n");

    project.pushHandingOver().exits(0);

    assertThat(unity.properties(revenue))
        .containsEntry("kiri.column.total.net.kiri_classification", "restricted");
    assertInStep();
  }

  @Test
  void findsATableBeyondTheFirstPage() {
    IntStream.range(0, 100)
        .forEach(number -> catalog.createTable(
            new SeedTableName(catalog.name(), "gold", "a" + number), List.of(ID)));
    project.pushHandingOver().exits(0);
    project.delete(REVENUE);

    assertThat(project.verify().exits(1).findingsByTable()).containsExactly("extra revenue");
  }
}
