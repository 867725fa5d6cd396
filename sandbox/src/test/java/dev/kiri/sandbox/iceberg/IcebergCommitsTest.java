package dev.kiri.sandbox.iceberg;

import static dev.kiri.sandbox.iceberg.IcebergCatalog.PROXY;
import static dev.kiri.sandbox.iceberg.IcebergCatalog.load;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.http.Response;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to writing to Iceberg: schemas go back whole, and namespaces nest. */
class IcebergCommitsTest extends ShopScenario {
  private static final SeedTableName TRIPS = new SeedTableName("lake", "gold", "trips");

  @Override
  protected LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }

  @Test
  void aCommentChangedAndChangedBackReusesItsSchema() {
    project.pushHandingOver().exits(0);
    int first = load(customer).schema().schemaId();
    project.replace(CUSTOMER, "Where receipts go.", "Where invoices go.");
    project.push().exits(0);
    assertThat(catalog.comment(email)).isEqualTo("Where invoices go.");
    project.replace(CUSTOMER, "Where invoices go.", "Where receipts go.");

    project.push().exits(0);

    assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
    assertThat(load(customer).schema().schemaId()).isEqualTo(first);
    assertThat(load(customer).schemas()).hasSize(3);
    assertInStep();
  }

  @Test
  void aCommentChangesNothingElseInTheTable() {
    Schema schema = new Schema(
        List.of(
            required(1, "id", Types.UUIDType.get()),
            optional(2, "gone", Types.StringType.get()),
            optional(3, "started", Types.TimestampType.withZone()),
            optional(
                4,
                "stops",
                Types.ListType.ofRequired(
                    6,
                    Types.StructType.of(
                        required(7, "id", Types.IntegerType.get(), "Of the stop."))),
                "Old text."),
            optional(
                5,
                "fares",
                Types.MapType.ofOptional(
                    8, 9, Types.StringType.get(), Types.DecimalType.of(9, 2)))),
        Set.of(1));
    Table before = IcebergCatalog.create(
        TRIPS,
        schema,
        PartitionSpec.builderFor(schema).day("started").bucket("id", 8).build());
    before.updateSchema().deleteColumn("gone").commit();
    before.replaceSortOrder().asc("started").commit();
    before
        .updateProperties()
        .set("write.format.default", "orc")
        .set("team", "fleet")
        .commit();
    String old = SchemaParser.toJson(
        new Schema(before.schema().columns(), before.schema().identifierFieldIds()));
    project.write("contracts/trips.yaml", contract("trips", "gold", """
        properties:
          - {name: id, physicalType: uuid}
          - {name: started, physicalType: timestamp}
          - {name: stops, physicalType: "list<struct<id:int>>", description: New text.}
          - {name: fares, physicalType: "map<string, decimal(9, 2)>"}
        """));

    project.push("--accept-risk").exits(0);

    Table after = load(TRIPS);
    assertThat(SchemaParser.toJson(
            new Schema(after.schema().columns(), after.schema().identifierFieldIds())))
        .isEqualTo(old.replace("Old text.", "New text."));
    assertThat(after.spec()).isEqualTo(before.spec());
    assertThat(after.sortOrder()).isEqualTo(before.sortOrder());
    assertThat(after.properties()).containsAllEntriesOf(before.properties());
    assertThat(project.verify().exits(0).findingsByTable()).containsExactly("foreign trips");
  }

  @ParameterizedTest
  @CsvSource({
    "timestamp, timestamp, 0",
    "timestamp, timestamptz, 0",
    "timestamp_ntz, timestamp, 0",
    "timestamp_ntz, timestamptz, 1",
    "timestamptz, timestamp, 1",
    "uuid, string, 1",
    "int, long, 1",
    "smallint, int, 0",
    "tinyint, long, 1"
  })
  void comparesSparksTypesAndIcebergsOwn(String declared, String live, int findings) {
    IcebergCatalog.create(
        TRIPS,
        new Schema(optional(1, "value", Types.fromPrimitiveString(live))),
        PartitionSpec.unpartitioned());
    project.write(
        "contracts/trips.yaml",
        contract(
            "trips", "gold", "properties: [{name: value, physicalType: %s}]".formatted(declared)));

    assertThat(project.verify("--urn", "trips").exits(1).findingLines())
        .filteredOn(line -> line.startsWith("schema"))
        .hasSize(findings);
  }

  @Test
  void aColumnAddedBetweenReadAndWriteSurvives() {
    beforeTheSchemaIsWritten(() -> load(customer)
        .updateSchema()
        .addColumn("phone", Types.StringType.get(), "Theirs.")
        .commit());

    project.pushHandingOver().exits(0);

    assertThat(catalog.comment(Spot.of(customer, "phone"))).isEqualTo("Theirs.");
    assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
  }

  @Test
  void aCommentWrittenBetweenReadAndWriteIsNotOverwritten() {
    beforeTheSchemaIsWritten(() -> catalog.setComment(email, "Meanwhile."));

    assertThat(project.pushHandingOver().exits(1).err()).contains("changed after it was planned");

    assertThat(catalog.comment(email)).isEqualTo("Meanwhile.");
  }

  @Test
  void aCommitOfUnknownOutcomeIsSettledByReading() {
    PROXY.rewrite((call, response) -> call.isWrite() && call.body().contains("add-schema")
        ? Response.response()
            .status(500)
            .body(IcebergCatalog.error(500, "CommitStateUnknownException", "Timed out."))
            .build()
        : response);

    project.pushHandingOver().exits(0);

    assertThat(PROXY.writes()).doesNotHaveDuplicates();
    assertInStep();
  }

  @Test
  void aDescribedViewIsUnsupportedAndNotMissing() {
    IcebergCatalog.CLIENT
        .buildView(IcebergCatalog.identifierOf(TRIPS))
        .withSchema(new Schema(optional(1, "id", Types.LongType.get())))
        .withDefaultNamespace(Namespace.of("gold"))
        .withQuery("spark", "SELECT 1 AS id")
        .create();
    project.write(
        "contracts/trips.yaml",
        contract("trips", "gold", "physicalType: view\ndescription: All trips."));

    project.pushHandingOver().exits(0);

    assertThat(project.verify().exits(0).findingsByTable()).containsExactly("unsupported trips");
  }

  @Test
  void aSavedPlanAndUndoTellATableWithADotInItsNameFromOneInANestedNamespace() {
    SeedTableName dotted = new SeedTableName("lake", "gold", "events.v2");
    SeedTableName lookalike = new SeedTableName("lake", "gold.events", "v2");
    catalog.createTable(dotted, List.of(ID));
    catalog.createTable(lookalike, List.of(ID));
    project.pushHandingOver().exits(0);
    project.write("contracts/events.yaml", contract("events.v2", "gold", "description: Clicks.\n"));
    Run plan = project.plan().exits(0);
    project.write("plan.ndjson", plan.out());

    project.pushWithReceipt("--plan", "plan.ndjson");

    assertThat(plan.records().get(0).path("parts"))
        .hasToString("[\"lake\",\"gold\",\"events.v2\"]");
    assertThat(catalog.comment(Spot.of(dotted))).isEqualTo("Clicks.");
    assertThat(catalog.tags(Spot.of(lookalike))).isEmpty();
    assertInStep();

    project.undo("--no-dry-run", "--accept-risk").exits(0);

    assertThat(catalog.comment(Spot.of(dotted))).isEmpty();
    assertThat(catalog.tags(Spot.of(dotted))).isEmpty();
  }

  @Test
  void nestedNamespacesGoThroughAReviewedPlanAndBackIntoContracts(@TempDir Path folder) {
    SeedTableName nested = new SeedTableName("lake", "sales.silver", "customer");
    catalog.createTable(nested, List.of(ID, EMAIL, NOTE, COUNTRY));
    catalog.createTable(
        new SeedTableName("lake", "sales.bronze", "orders"),
        List.of(SeedColumn.of("buyer", "string"), SeedColumn.of("amount", "decimal(10,2)")));
    project.delete(REVENUE);
    project.addTargetKey("schema: \"{domain}.{layer}\"");

    project.plan("-o", "plan.ndjson").exits(0);
    project.write(
        "receipt.ndjson", project.push("--plan", "plan.ndjson").exits(0).out());

    assertThat(catalog.upstream(Spot.of(nested, "email")))
        .containsExactly("lake.sales.bronze.orders.buyer");
    assertThat(catalog.tags(Spot.of(customer))).isEmpty();
    assertInStep();
    assertThat(project.verify("--urn", nested.toString()).exits(0).findings()).isEmpty();

    ProjectFolder fresh = ProjectFolder.create(folder, "shop", catalog, "{layer}");
    assertThat(fresh
            .kiri("catalog adopt --catalog lake --schema sales.bronze,sales.silver")
            .exits(0)
            .err())
        .contains("Adopted 2 tables");
    assertThat(fresh.plan("--prune").exits(0).changes()).isEmpty();

    project.kiri("catalog undo receipt.ndjson --no-dry-run --accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(nested))).isEmpty();
  }

  private static void beforeTheSchemaIsWritten(Runnable interference) {
    PROXY.before(
        call -> call.url().endsWith("/customer") && call.body().contains("add-schema"),
        interference);
  }
}
