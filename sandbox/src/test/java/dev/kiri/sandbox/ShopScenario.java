package dev.kiri.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * The start of most end-to-end tests: a small project, and its three tables bare in a catalog of
 * their own.
 */
abstract class ShopScenario {
  static final String MARK = "shop@test";
  static final String ORDERS = "contracts/orders.yaml";
  static final String CUSTOMER = "contracts/customer.yaml";
  static final String REVENUE = "contracts/revenue.yaml";

  static final SeedColumn ID = SeedColumn.of("id", "bigint").notNull();
  static final SeedColumn EMAIL = SeedColumn.of("email", "string");
  static final SeedColumn NOTE = SeedColumn.of("note", "string").withComment("Written by hand.");
  static final SeedColumn COUNTRY = SeedColumn.of("country", "string").partitionedAt(0);

  LiveCatalog catalog;
  ProjectFolder project;
  String principal;
  TableName orders;
  TableName customer;
  TableName revenue;
  Spot email;

  abstract LiveCatalog newCatalog();

  @BeforeEach
  void openShop(@TempDir Path folder) {
    catalog = newCatalog();
    principal = catalog.createPrincipal("owners");
    orders = new TableName(catalog.name(), catalog.schema("bronze"), "orders");
    customer = new TableName(catalog.name(), catalog.schema("silver"), "customer");
    revenue = new TableName(catalog.name(), catalog.schema("gold"), "revenue");
    email = Spot.of(customer, "email");
    catalog.createTable(
        orders,
        List.of(SeedColumn.of("buyer", "string"), SeedColumn.of("amount", "decimal(10,2)")));
    catalog.createTable(customer, List.of(ID, EMAIL, NOTE, COUNTRY));
    catalog.createTable(revenue, List.of(SeedColumn.of("total", "double")));

    project = ProjectFolder.create(folder, "shop", catalog, "{layer}");
    project.write(
        "kiri.yml",
        project.read("kiri.yml") + "domains:\n  sales: {owners: [sales@example.com]}\n");
    project.write(ORDERS, contract("orders", "bronze", """
        description: Orders as received.
        properties:
          - {name: buyer, physicalType: string}
          - {name: amount, physicalType: "decimal(10,2)", description: With VAT.}
        """));
    project.write(CUSTOMER, contract("customer", "silver", """
        description: One row per customer.
        tags: ["tier:gold"]
        customProperties:
          - {property: kiri.classification, value: internal}
          - {property: kiri.principal, value: %s}
          - {property: kiri.localization.descriptions, value: {sv: En rad per köpare., de: Eine Zeile je Kunde.}}
          - {property: kiri.lineage.upstream, value: ["kiri:asset:bronze:orders"]}
        properties:
          - {name: id, physicalType: bigint, description: The key.}
          - name: email
            physicalType: string
            description: Where receipts go.
            classification: confidential
            tags: ["mask=email"]
            customProperties:
              - {property: kiri.pii.categories, value: [identity, contact]}
              - {property: kiri.review_state, value: approved}
              - {property: kiri.lineage.from_columns, value: ["kiri:asset:bronze:orders#buyer"]}
          - {name: note, physicalType: string}
          - {name: country, physicalType: string}
        """.formatted(principal)));
    project.write(REVENUE, contract("revenue", "gold", """
        description: Revenue so far.
        customProperties:
          - {property: kiri.lineage.upstream, value: [customer, orders]}
        properties:
          - {name: total, physicalType: double}
        """));
  }

  @AfterEach
  void closeShop() {
    catalog.cleanUp();
  }

  /** A contract for one object, whose keys other than its name are {@code body}. */
  static String contract(String name, String layer, String body) {
    return """
        apiVersion: v3.1.0
        kind: DataContract
        id: shop.%s
        version: 1.10
        status: active
        domain: sales
        customProperties:
          - {property: kiri.layer, value: %s}
        schema:
          - name: %s
        """.formatted(name, layer, name) + body.indent(4);
  }

  /** Verify finds nothing, and a push has nothing to send. */
  void assertInStep() {
    assertThat(project.verify().exits(0).findings()).isEmpty();
    assertSendsNoWrite(() -> assertThat(project.push().exits(0).records()).isEmpty());
  }

  void assertSendsNoWrite(Runnable commands) {
    int before = catalog.writeCount();
    commands.run();
    assertThat(catalog.writeCount() - before).as("writes sent").isZero();
  }
}
