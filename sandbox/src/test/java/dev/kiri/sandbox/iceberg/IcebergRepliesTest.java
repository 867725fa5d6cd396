package dev.kiri.sandbox.iceberg;

import static dev.kiri.sandbox.iceberg.IcebergCatalog.PROXY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.tomakehurst.wiremock.http.Response;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.Pulled;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Answers that Iceberg's own server would not give. */
class IcebergRepliesTest extends ShopScenario {
  @Override
  protected LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }

  @Test
  void aListedTableOfAnotherFormatIsSkippedOrUnsupported() {
    catalog.createTable(new SeedTableName("lake", "gold", "delta"), List.of(ID));
    PROXY.answer(
        call -> call.url().contains("/tables/delta"),
        CatalogProxy.json(
            400,
            IcebergCatalog.error(
                400,
                "BadRequestException",
                "Table 'lake.gold.delta' is not an Iceberg compatible table.")));
    Pulled pulled = new Pulled(project);

    project.pushHandingOver().exits(0);
    assertInStep();
    pulled.pull();
    assertThat(pulled.ids("tables")).hasSize(3);
    assertThat(project.adopt(catalog).exits(0).err()).doesNotContain("delta");

    project.write("contracts/delta.yaml", contract("delta", "gold", "description: Not Iceberg."));

    assertSendsNoWrite(() -> project.push().exits(0));
    assertThat(project.verify().exits(0).findingLines()).containsExactly("unsupported delta");
  }

  @Test
  void aCatalogThatRefusesTheParentParameterHasNoNesting() {
    PROXY.answer(
        call -> call.url().contains("parent="),
        CatalogProxy.json(
            400, IcebergCatalog.error(400, "BadRequestException", "No multipart namespaces.")));

    project.pushHandingOver().exits(0);

    assertInStep();
  }

  @ParameterizedTest
  @CsvSource({
    "/metadata, table-uuid",
    "/metadata, last-column-id",
    "/metadata, current-schema-id",
    "/metadata, partition-specs",
    "/metadata/schemas/0/fields/1, id",
    "/metadata/schemas/0/fields/1, type",
    "/metadata/partition-specs/0/fields/0, source-id"
  })
  void anAnswerThatLacksARequiredFieldIsUnread(String holder, String field) {
    editLoads(answer -> ((ObjectNode) answer.at(holder)).remove(field));

    assertSendsNoWrite(
        () -> assertThat(project.push("--urn", "customer").exits(3).err())
            .contains("lacks '" + field + "'"));
  }

  @Test
  void readsTheFirstFormatVersionsLoneSchemaAndSpec() {
    editLoads(answer -> {
      ObjectNode metadata = (ObjectNode) answer.path("metadata");
      metadata.set("schema", metadata.at("/schemas/0"));
      metadata.set("partition-spec", metadata.at("/partition-specs/0/fields"));
      metadata.remove(
          List.of("schemas", "current-schema-id", "partition-specs", "default-spec-id"));
    });
    Pulled pulled = new Pulled(project);

    pulled.pull();

    JsonNode table = pulled.document("tables", customer);
    assertThat(table.path("columns")).hasSize(4);
    assertThat(table.path("partitions").findValuesAsText("column")).containsExactly("country");
  }

  @Test
  void aClaimAnsweredWithoutMetadataIsNotWon() {
    PROXY.rewrite((call, response) ->
        call.isWrite() ? Response.response().status(200).body("{}").build() : response);

    assertThat(project.push("--urn", "orders").exits(1).err()).contains("lacks 'metadata'");

    assertThat(catalog.tags(Spot.of(orders))).isEmpty();
  }

  @Test
  void undoWithdrawsAClaimThatNoMarkFollowed() {
    PROXY.intercept(call -> {
      if (!call.body().contains("kiri_project")) {
        return Optional.empty();
      }
      // What a run that is killed now leaves on disk.
      project.write("receipt.ndjson", String.join("", project.filesUnder(".kiri/runs")));
      return Optional.of(CatalogProxy.json(400, "{}"));
    });
    project.push("--urn", "orders").exits(1);
    PROXY.heal();
    assertThat(IcebergCatalog.load(orders).properties()).containsKey("kiri.claim." + MARK);

    project.undo("--no-dry-run").exits(0);

    assertThat(IcebergCatalog.load(orders).properties().keySet())
        .noneMatch(key -> key.startsWith("kiri"));
    assertSendsNoWrite(() -> project.undo("--no-dry-run").exits(0));
  }

  private static void editLoads(Consumer<JsonNode> edit) {
    PROXY.rewrite((call, response) -> {
      if (!call.url().contains("/tables/customer")) {
        return response;
      }
      JsonNode answer = JsonText.parse(response.getBodyAsString());
      edit.accept(answer);
      return Response.response().status(200).body(answer.toString()).build();
    });
  }
}
