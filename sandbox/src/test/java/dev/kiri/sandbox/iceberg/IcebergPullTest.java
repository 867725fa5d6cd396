package dev.kiri.sandbox.iceberg;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static dev.kiri.sandbox.iceberg.IcebergCatalog.PROXY;
import static java.util.stream.Collectors.joining;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.http.Response;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Checkout;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.Pulled;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.ShopScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IcebergPullTest extends ShopScenario {
  private static final SeedTableName PAYMENTS = new SeedTableName("lake", "finance", "payments");
  private static final SeedTableName REFUNDS =
      new SeedTableName("lake", "finance.daily", "refunds");
  private static final Schema COLUMNS = new Schema(
      List.of(
          required(1, "id", Types.LongType.get(), "The key."),
          optional(2, "paid", Types.TimestampType.withZone()),
          required(3, "cents", Types.IntegerType.get()),
          optional(4, "memo", Types.StringType.get()),
          optional(
              5,
              "payer",
              Types.StructType.of(required(6, "iban", Types.StringType.get(), "As typed.")))),
      Set.of(1));

  private Pulled pulled;
  private Table payments;

  @Override
  protected LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }

  @BeforeEach
  void createPayments() {
    pulled = new Pulled(project);
    payments = IcebergCatalog.create(
        PAYMENTS, COLUMNS, PartitionSpec.builderFor(COLUMNS).day("paid").build());
  }

  @Test
  void readsFieldsKeysAndTagsAndWritesNothing() {
    project.pushHandingOver().exits(0);

    assertSendsNoWrite(pulled::pull);

    JsonNode columns = pulled.document("tables", PAYMENTS).path("columns");
    assertThat(lines(columns, "id", "name", "type", "nullable", "comment"))
        .containsExactly(
            "1|id|long|false|The key.",
            "2|paid|timestamptz|true|",
            "3|cents|int|false|",
            "4|memo|string|true|",
            "5|payer|struct<iban:string>|true|");
    assertThat(lines(columns.at("/4/members"), "id", "name", "nullable", "comment"))
        .containsExactly("6|iban|false|As typed.");
    assertThat(pulled.ids("keys")).containsExactly(PAYMENTS.toString());
    assertThat(pulled.tags(customer)).contains("tier=gold", "email kiri_is_pii=true");
    assertThat(Pulled.counts(pulled.pull())).containsExactly(0, 0, 0);
  }

  @Test
  void readsEveryTransformAndTellsAReplacedSpec() {
    Schema schema = new Schema(Stream.concat(
            COLUMNS.columns().stream(),
            Stream.of(
                optional(7, "born", Types.DateType.get()),
                optional(8, "due", Types.DateType.get()),
                optional(9, "seen", Types.TimestampType.withoutZone())))
        .toList());
    IcebergCatalog.create(
        REFUNDS,
        schema,
        PartitionSpec.builderFor(schema)
            .identity("cents")
            .bucket("id", 16)
            .truncate("payer.iban", 2)
            .year("born")
            .month("due")
            .day("paid")
            .hour("seen")
            .build());
    payments.updateSpec().removeField("paid_day").addField("memo").commit();

    pulled.pull();

    assertThat(lines(
            pulled.document("tables", REFUNDS).path("partitions"),
            "column",
            "transform",
            "argument"))
        .containsExactly(
            "cents|identity|",
            "id|bucket|16",
            "payer.iban|truncate|2",
            "born|year|",
            "due|month|",
            "paid|day|",
            "seen|hour|");
    assertThat(lines(
            pulled.document("tables", PAYMENTS).path("partitions"),
            "column",
            "transform",
            "current"))
        .containsExactly("paid|day|false", "memo|identity|true");
  }

  @Test
  void readsSnapshotsWithTheirOperationsAndRecordCounts() {
    payments.newAppend().appendFile(file("a", 40)).appendFile(file("b", 2)).commit();
    payments.newOverwrite().deleteFile(file("a", 40)).addFile(file("c", 30)).commit();
    payments.newDelete().deleteFile(file("b", 2)).commit();

    pulled.pull();

    JsonNode snapshots = pulled.document("tables", PAYMENTS).path("snapshots");
    assertThat(lines(snapshots, "operation", "addedRecords", "deletedRecords", "totalRecords"))
        .containsExactly("append|42||42", "overwrite|30|40|32", "delete||2|30");
    assertThat(lines(snapshots, "id", "time"))
        .endsWith(payments.currentSnapshot().snapshotId() + "|" + lastWrite());
  }

  @Test
  void readsSchemaHistoryDatedByTheFirstWriteUnderEachSchema() {
    payments
        .updateSchema()
        .addColumn("payer", "bic", Types.StringType.get())
        .updateColumn("cents", Types.LongType.get())
        .commit();
    payments.newAppend().appendFile(file("a", 1)).commit();
    payments
        .updateSchema()
        .renameColumn("paid", "paid_at")
        .makeColumnOptional("cents")
        .deleteColumn("memo")
        .updateColumnDoc("id", "Ours.")
        .commit();

    pulled.pull();

    JsonNode changes = pulled.document("tables", PAYMENTS).path("schemaChanges");
    assertThat(lines(changes, "schemaId", "change", "column", "before", "after"))
        .containsExactly(
            "1|retyped|cents|int|long",
            "1|added|payer.bic||string",
            "2|documented|id|The key.|Ours.",
            "2|renamed|paid_at|paid|paid_at",
            "2|nullability|cents|required|optional",
            "2|dropped|memo|string|");
    assertThat(lines(changes, "time")).startsWith(lastWrite(), lastWrite());
  }

  @Test
  void pushAndVerifyLoadOnlyTheNewestSnapshotsAndKeepThePulledOnes() {
    payments.updateSchema().addColumn("fee", Types.IntegerType.get()).commit();
    payments.newAppend().appendFile(file("a", 1)).commit();
    payments.newAppend().appendFile(file("b", 2)).commit();
    pulled.pull();
    payments.newAppend().appendFile(file("c", 3)).commit();
    PROXY.reset();

    project.pushHandingOver().exits(0);
    project.verify().exits(0);

    assertThat(PROXY.calls())
        .filteredOn(call -> !call.isWrite() && call.path().contains("/tables/"))
        .isNotEmpty()
        .allMatch(call -> call.url().endsWith("?snapshots=refs"));
    assertThat(lines(pulled.document("tables", PAYMENTS).path("snapshots"), "addedRecords"))
        .containsExactly("1", "2", "3");
    assertThat(Pulled.counts(pulled.pull())).containsExactly(0, 0, 0);
  }

  @Test
  void storesNoSecretFromPropertiesOrFromVendedCredentials() {
    payments
        .updateProperties()
        .set("s3.secret-access-key", "hush-1")
        .set("source", "postgres://etl:hush-2@db/pay")
        .set("team", "treasury")
        .commit();
    IcebergCatalog.CLIENT.setProperties(
        Namespace.of("finance"), new HashMap<>(Map.of("password", "hush-3", "owner", "treasury")));
    PROXY.rewrite((call, response) -> call.path().endsWith("/payments")
        ? Response.response()
            .status(200)
            .body(response
                .getBodyAsString()
                .replaceFirst(
                    "\\{", "{\"storage-credentials\": [{\"config\": {\"key\": \"hush-4\"}}],"))
            .build()
        : response);
    project.write(
        "contracts/payments.yaml", contract("payments", "gold", "physicalName: finance.payments"));

    Run verify = project.verify().exits(1);
    pulled.pull("--output", "pulled.ndjson");

    assertThat(pulled.document("tables", PAYMENTS).path("properties").toString())
        .contains("s3.secret-access-key", "treasury");
    assertThat(pulled.document("schemas", "lake.finance").path("owner").asText())
        .isEqualTo("treasury");
    assertThat(verify.out() + verify.err() + project.read("pulled.ndjson")).doesNotContain("hush");
    assertThat(project.filesUnder(".kiri")).isNotEmpty().noneMatch(file -> file.contains("hush"));
  }

  @Test
  void schemaSelectsANamespaceWithThoseUnderIt() {
    catalog.createTable(REFUNDS, List.of(ID));
    catalog.createTable(new SeedTableName("lake", "finances", "other"), List.of(ID));

    pulled.pull("--schema", "finance.daily");
    assertThat(pulled.ids("tables")).containsExactly(REFUNDS.toString());
    pulled.pull("--schema", "finance");
    assertThat(pulled.ids("tables")).containsExactly(REFUNDS.toString(), PAYMENTS.toString());
    assertThat(project.kiri("catalog lineage " + REFUNDS).exits(0).out())
        .startsWith(REFUNDS.toString());
    assertThat(pulled.attempt("--schema", "finanse").exits(2).err())
        .contains("did you mean 'finance'");

    catalog.dropTable(REFUNDS);
    IcebergCatalog.CLIENT.dropNamespace(Namespace.of("finance", "daily"));
    pulled.pull("--schema", "finance");
    assertThat(pulled.ids("schemas")).containsExactly("lake.finance");
    assertThat(pulled.ids("tables")).containsExactly(PAYMENTS.toString());
  }

  @Test
  void aTableThatVanishesMidPullIsForgotten() {
    pulled.pull();
    PROXY.intercept(call -> {
      if (call.url().endsWith("/payments")) {
        catalog.dropTable(PAYMENTS);
      }
      return Optional.empty();
    });

    pulled.pull();

    assertThat(pulled.ids("tables"))
        .containsExactly(orders.toString(), revenue.toString(), customer.toString());
    assertThat(pulled.ids("keys")).isEmpty();
  }

  @Test
  void aConnectionErrorAbortsThePullAndRemovesNothing() {
    pulled.pull();
    List<String> before = pulled.hashes();
    catalog.dropTable(orders);
    PROXY.answer(
        call -> call.url().endsWith("/payments"),
        aResponse().withFault(Fault.CONNECTION_RESET_BY_PEER).build());

    pulled.attempt().exits(3);

    assertThat(pulled.hashes()).isEqualTo(before);
  }

  @Test
  void aTableThatIsHiddenIsKept() {
    pulled.pull();
    catalog.forbid(PAYMENTS);

    pulled.attempt().exits(3);

    assertThat(pulled.ids("tables")).contains(PAYMENTS.toString());
  }

  @Test
  void theCookbookAnswersFromARealPull() throws IOException {
    IcebergCatalog.create(
        new SeedTableName("lake", "finance", "ledger"),
        COLUMNS,
        PartitionSpec.builderFor(COLUMNS).month("paid").build());
    payments.newAppend().appendFile(file("a", 40)).commit();
    payments.updateSchema().addColumn("fee", Types.IntegerType.get()).commit();
    payments.newDelete().deleteFile(file("a", 40)).commit();
    pulled.pull();
    Instant changed = Instant.parse(lastWrite());
    String since = recipe("Which schema changes happened since a date");

    assertThat(lines(
            ask(recipe("Which tables in `finance` are partitioned by day")),
            "asset",
            "day_of",
            "operation",
            "added"))
        .containsExactlyInAnyOrder(PAYMENTS + "|paid|append|40", PAYMENTS + "|paid|delete|");
    assertThat(lines(ask(dated(since, changed)), "asset", "change", "attribute", "after"))
        .containsExactly(PAYMENTS + "|added|fee|int");
    assertThat(ask(dated(since, changed.plus(Duration.ofDays(1))))).isEmpty();
  }

  private static String recipe(String question) throws IOException {
    return Pattern.compile("(?s)### " + Pattern.quote(question) + ".*?```cypher\n(.*?)```")
        .matcher(Files.readString(Checkout.ROOT.resolve("docs/graph.md")))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static String dated(String query, Instant day) {
    return query.replaceFirst(
        "\\d{4}-\\d\\d-\\d\\d", day.atOffset(ZoneOffset.UTC).toLocalDate().toString());
  }

  private JsonNode ask(String query) {
    return JsonText.parse(
        project.kiri("graph query --format json", query).exits(0).out());
  }

  private String lastWrite() {
    return Instant.ofEpochMilli(payments.currentSnapshot().timestampMillis()).toString();
  }

  private DataFile file(String name, int records) {
    return DataFiles.builder(payments.spec())
        .withPath("memory://lake/" + name + ".parquet")
        .withPartitionPath("paid_day=2026-03-01")
        .withFileSizeInBytes(100)
        .withRecordCount(records)
        .build();
  }

  private static List<String> lines(JsonNode rows, String... keys) {
    return rows.valueStream()
        .map(row -> Stream.of(keys).map(key -> row.path(key).asText("")).collect(joining("|")))
        .toList();
  }
}
