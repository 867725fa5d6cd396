package dev.kiri.sandbox.iceberg;

import static dev.kiri.sandbox.iceberg.IcebergCatalog.PROXY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.CompanyNetwork;
import dev.kiri.sandbox.fixture.LiveCatalog;
import dev.kiri.sandbox.fixture.Pulled;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.ShopScenario;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding an Iceberg catalog's routes, and signing in to it. */
class IcebergConnectionTest extends ShopScenario {
  private static final IcebergServer SERVER = IcebergServer.SHARED;
  private static final String SECRET = "hush&hush=4711";

  @Override
  protected LiveCatalog newCatalog() {
    return new IcebergCatalog();
  }

  @Test
  void theTestServerListensOnLoopbackOnly() {
    assertThat(SERVER.boundAddresses())
        .extracting(address -> address.getAddress().getHostAddress() + ":" + address.getPort())
        .containsExactly("127.0.0.1:" + SERVER.uri().getPort());
  }

  @Test
  void followsEveryPageOfNamespacesAndTables() {
    Stream.of("gold.a", "gold.b", "gold.b.c")
        .forEach(schema -> Stream.of("one", "two")
            .forEach(table ->
                catalog.createTable(new SeedTableName("lake", schema, table), List.of(ID))));
    SERVER.listOneItemAPage();
    Pulled pulled = new Pulled(project);

    pulled.pull();

    assertThat(pulled.ids("tables")).hasSize(9).contains("lake.gold.b.c.two", customer.toString());
    assertThat(PROXY.calls()).anyMatch(call -> call.url().contains("parent=gold&pageToken="));
  }

  @Test
  void usesThePrefixThatTheServerGivesForItsWarehouse() {
    project.addTargetKey("warehouse: s3://lake/a b");
    PROXY.answer(
        call -> call.url().equals("/v1/config?warehouse=s3%3A%2F%2Flake%2Fa%20b"),
        CatalogProxy.json(
            200,
            "{\"defaults\": {\"prefix\": \"other\"}, \"overrides\": {\"prefix\": \"%s\"}}"
                .formatted(IcebergServer.PREFIX)));

    project.pushHandingOver().exits(0);

    assertThat(catalog.comment(email)).isEqualTo("Where receipts go.");
    assertThat(PROXY.calls())
        .extracting(CatalogProxy.Call::url)
        .filteredOn(url -> !url.startsWith("/v1/config"))
        .isNotEmpty()
        .allMatch(url -> url.startsWith("/v1/warehouses/analytics/namespaces"));
  }

  @Test
  void aSavedPlanServesOnlyTheWarehouseThatItNames() {
    project.write("unnamed.ndjson", project.plan().exits(0).out());
    project.addTargetKey("warehouse: east");
    project.write("east.ndjson", project.plan().exits(0).out());
    project.addTargetKey("warehouse: west");

    assertSendsNoWrite(
        () -> assertThat(project.push("--plan", "east.ndjson").exits(4).err())
            .contains("warehouse 'east'"));
    project.push("--plan", "unnamed.ndjson").exits(0);
  }

  @Test
  void anUnknownWarehouseIsUnreadAndNotEmpty() {
    PROXY.answer(
        call -> call.url().startsWith("/v1/config"),
        CatalogProxy.json(
            404, IcebergCatalog.error(404, "NoSuchWarehouseException", "No such warehouse.")));

    assertThat(project.verify().exits(3).err()).contains("No such warehouse.");
    project.kiri("catalog pull").exits(3);
    project.kiri("doctor").exits(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parent=vault", "vault"})
  void aForbiddenNamespaceAloneIsUnreadAndCanBeExcluded(String refused) {
    catalog.createTable(new SeedTableName("lake", "vault.inner", "keys"), List.of(ID));
    Pulled pulled = new Pulled(project);
    pulled.pull();
    catalog.dropTable(revenue);
    project.delete(REVENUE);
    PROXY.answer(
        call -> call.url().contains(refused),
        CatalogProxy.json(403, IcebergCatalog.error(403, "ForbiddenException", "Access denied.")));

    assertThat(project.pushHandingOver().exits(3).err()).contains("lake.vault");
    pulled.attempt().exits(3);

    assertThat(pulled.ids("tables"))
        .containsExactly(orders.toString(), customer.toString(), "lake.vault.inner.keys");
    project.addTargetKey("exclude: [\"lake.vault.*\"]");
    assertInStep();
  }

  @Test
  void sendsATokenAndNeverShowsIt() {
    project.addTargetKey("token: ${LAKE_TOKEN}");
    project.setVariable("LAKE_TOKEN", "hush-right");
    SERVER.admitOnly("Bearer hush-right"::equals);
    assertDiscreet(project.pushHandingOver("--verbose").exits(0));

    project.setVariable("LAKE_TOKEN", "hush-wrong");

    assertThat(assertDiscreet(project.verify().exits(3)).err()).contains("refused the credentials");
  }

  @Test
  void tradesClientCredentialsForANewTokenWheneverOneExpires() {
    useClientCredentials();
    project.addTargetKey("concurrency: 1");
    AtomicInteger issued = new AtomicInteger();
    AtomicInteger uses = new AtomicInteger();
    PROXY.intercept(call -> {
      if (!call.url().equals("/v1/oauth/tokens")) {
        return Optional.empty();
      }
      uses.set(0);
      return Optional.of(CatalogProxy.json(
          200,
          "{\"access_token\": \"hush-%d\", \"expires_in\": 3600}"
              .formatted(issued.incrementAndGet())));
    });
    SERVER.admitOnly(
        header -> header.equals("Bearer hush-" + issued.get()) && uses.incrementAndGet() <= 5);

    assertDiscreet(project.pushHandingOver("--verbose").exits(0));

    assertThat(issued).hasValueGreaterThan(2);
    assertThat(catalog.owner(customer)).contains(principal);
    assertThat(PROXY.calls().get(0).body().split("&"))
        .containsExactlyInAnyOrder(
            "grant_type=client_credentials",
            "client_id=kiri",
            "client_secret=hush%26hush%3D4711",
            "scope=catalog");
    assertDiscreet(project.kiri("catalog pull --verbose").exits(0));
  }

  @Test
  void signsInWithIcebergsOwnTokenEndpoint() {
    useClientCredentials();
    SERVER.admitOnly(header -> header.isEmpty() || header.contains("sub=kiri"));

    assertDiscreet(project.pushHandingOver().exits(0));

    assertThat(catalog.owner(customer)).contains(principal);
  }

  @Test
  void aRefusedSecretEndsTheRunAndIsNotQuoted() {
    useClientCredentials();
    project.addTargetKey("oauth_url: ${LAKE_HOST}/realm/token");
    PROXY.answer(
        call -> call.url().equals("/realm/token"),
        CatalogProxy.json(
            401, "{\"error\": \"invalid_client\", \"error_description\": \"Not " + SECRET + "\"}"));

    assertThat(assertDiscreet(project.pushHandingOver().exits(3)).err())
        .contains("cannot sign in", "client_secret");

    assertThat(PROXY.calls()).extracting(CatalogProxy.Call::url).containsOnly("/realm/token");
  }

  @Test
  void aRefusedScopeIsShownWithTheServersReason() {
    useClientCredentials();
    PROXY.intercept(call -> Optional.of(CatalogProxy.json(
        400,
        "{\"error\": \"invalid_scope\", \"error_description\": \"Bad scope in %s\"}"
            .formatted(call.body()))));

    assertThat(assertDiscreet(project.verify().exits(3)).err())
        .contains("invalid_scope: Bad scope", "'catalog'", "PRINCIPAL_ROLE:ALL");
  }

  @Test
  void signsInAndPushesThroughACompanysProxy() {
    useClientCredentials();
    try (CompanyNetwork network = new CompanyNetwork()) {
      network.admit(project);
      project.setVariable("LAKE_HOST", network.publish("lake.test", PROXY.uri()));
      project.addTargetKey(
          "oauth_url: " + network.publish("login.test", PROXY.uri()) + "/v1/oauth/tokens");

      assertDiscreet(project.pushHandingOver("--verbose").exits(0));

      assertThat(network.tunnels()).containsOnly("lake.test", "login.test");
    }
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      client_secret: hush-literal                    | literal secret
      client_secret: ${UNSET}                        | UNSET
      client_secret: ${UNSET:-}                      | incomplete
      token: ${LAKE_SECRET}                          | either 'token'
      oauth_url: ${LAKE_HOST}/token?key=hush         | oauth_url
      oauth_url: ${WITH_PASSWORD}/token              | oauth_url
      warehouse_id: abc                              | type databricks
      catalog: "{domain}"                            | one catalog
      """)
  void aBadTargetIsRefusedBeforeAnyCall(String key, String cause) {
    useClientCredentials();
    project.setVariable("WITH_PASSWORD", PROXY.uri().toString().replace("//", "//kiri:hush@"));
    project.addTargetKey(key);

    Run run = project.push().exits(2);

    assertThat(run.err()).contains("kiri.yml:", cause).doesNotContain("hush");
    assertThat(PROXY.calls()).isEmpty();
  }

  @Test
  void plansOfflineWithoutTheSecret() {
    useClientCredentials();
    project.unsetVariable("LAKE_SECRET");

    assertThat(project.plan("--offline").exits(0).tables()).hasSize(3);

    assertThat(PROXY.calls()).isEmpty();
  }

  @Test
  void theTargetsNameStandsInForTheCatalog() {
    project.removeTargetKey("catalog");

    assertThat(project.pushHandingOver().exits(0).out()).contains("\"test.silver.customer\"");

    assertThat(catalog.upstream(Spot.of(customer))).containsExactly("test.bronze.orders");
  }

  @Test
  void doctorNamesANamespaceThatIsNotThere() {
    assertSendsNoWrite(
        () -> assertThat(project.kiri("doctor").exits(0).out()).contains("3 visible"));
    project.addTargetKey("schema: \"{domain}.{layer}\"");

    assertThat(project.kiri("doctor").exits(1).out())
        .contains("sales.bronze, sales.gold, sales.silver");
  }

  private void useClientCredentials() {
    project.addTargetKey("client_id: kiri");
    project.addTargetKey("client_secret: ${LAKE_SECRET}");
    project.setVariable("LAKE_SECRET", SECRET);
  }

  private Run assertDiscreet(Run run) {
    assertThat(run.out() + run.err()).doesNotContain("hush");
    assertThat(project.filesUnder(".kiri")).isNotEmpty().noneMatch(file -> file.contains("hush"));
    return run;
  }
}
