package dev.kiri.sandbox.databricks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.service.catalog.ColumnInfo;
import com.databricks.sdk.service.catalog.CreateSchema;
import com.databricks.sdk.service.catalog.DeleteSchemaRequest;
import com.databricks.sdk.service.iam.MeRequest;
import com.databricks.sdk.service.sql.ExecuteStatementRequest;
import com.databricks.sdk.service.sql.ExecuteStatementRequestOnWaitTimeout;
import com.databricks.sdk.service.sql.StatementState;
import com.databricks.sdk.service.sql.StatementStatus;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.CatalogProxy;
import dev.kiri.sandbox.fixture.Spot;
import java.net.URI;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/**
 * Scratch schemas in a real workspace's catalog, which should hold nothing else. Credentials are
 * found as the Databricks CLI finds them. kiri goes through a proxy that counts its writes.
 */
public final class RealWorkspaceCatalog extends SdkCatalog {
  public static final String CATALOG_VARIABLE = "KIRI_TEST_DATABRICKS_CATALOG";

  private final String name = System.getenv(CATALOG_VARIABLE).toLowerCase(Locale.ROOT);
  private final String warehouse = requireNonNull(
      System.getenv("DATABRICKS_WAREHOUSE_ID"), "set DATABRICKS_WAREHOUSE_ID to a warehouse id");
  private final String prefix = "kiri_test_" + UUID.randomUUID().toString().substring(0, 8) + "_";
  private final Set<String> schemas = new HashSet<>();
  private final CatalogProxy proxy = new CatalogProxy(URI.create(sdk.config().getHost()));

  public RealWorkspaceCatalog() {
    super(new WorkspaceClient());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String schema(String schema) {
    return prefix + schema;
  }

  @Override
  public String targetKeys() {
    return "type: databricks\nwarehouse_id: \"" + warehouse + "\"\n";
  }

  @Override
  public Map<String, String> environment() {
    String token = sdk.config().authenticate().get("Authorization").replaceFirst("^Bearer ", "");
    return Map.of("DATABRICKS_HOST", proxy.uri().toString(), "DATABRICKS_TOKEN", token);
  }

  @Override
  public int writeCount() {
    return (int) proxy.writes().stream()
        .filter(call ->
            new ApiRequest(call.method(), call.url(), Map.of(), Map.of(), call.body()).isWrite())
        .count();
  }

  @Override
  public void createTable(SeedTableName table, List<SeedColumn> columns) {
    if (!schemas.contains(table.schema())) {
      sdk.schemas().create(new CreateSchema().setCatalogName(name).setName(table.schema()));
      schemas.add(table.schema());
    }
    String partitions = columns.stream()
        .filter(column -> column.partitionIndex() != null)
        .map(column -> identifier(column.name()))
        .collect(joining(", "));
    execute("CREATE TABLE %s (%s) %s TBLPROPERTIES ('delta.columnMapping.mode' = 'name')"
        .formatted(
            identifier(table),
            columns.stream().map(RealWorkspaceCatalog::definition).collect(joining(", ")),
            partitions.isEmpty() ? "" : "PARTITIONED BY (" + partitions + ")"));
  }

  @Override
  public void dropTable(SeedTableName table) {
    sdk.tables().delete(table.toString());
  }

  /** A retyped column is dropped and added again. */
  @Override
  public void reshape(SeedTableName table, List<SeedColumn> columns) {
    Map<String, String> added = new LinkedHashMap<>();
    columns.forEach(column -> added.put(column.name(), column.typeText()));
    for (ColumnInfo column : sdk.tables().get(table.toString()).getColumns()) {
      if (!added.remove(column.getName(), column.getTypeText())) {
        execute("ALTER TABLE %s DROP COLUMN %s"
            .formatted(identifier(table), identifier(column.getName())));
      }
    }
    added.forEach((column, type) -> execute(
        "ALTER TABLE %s ADD COLUMN %s %s".formatted(identifier(table), identifier(column), type)));
  }

  @Override
  public void forbid(SeedTableName table) {
    abort("one identity cannot forbid itself a table");
  }

  @Override
  public void refuseWrites(BooleanSupplier refuses) {
    abort("faults are staged on the stand-in only");
  }

  @Override
  public void setComment(Spot spot, String comment) {
    execute(
        spot.column() == null
            ? "COMMENT ON TABLE %s IS %s".formatted(identifier(spot.table()), literal(comment))
            : "ALTER TABLE %s ALTER COLUMN %s COMMENT %s"
                .formatted(identifier(spot.table()), identifier(spot.column()), literal(comment)));
  }

  /** Tables go to a group that the caller is in, so that it keeps its rights to them. */
  @Override
  public String createPrincipal(String role) {
    return role.equals("owners")
        ? System.getenv().getOrDefault("KIRI_TEST_DATABRICKS_GROUP", "account users")
        : sdk.currentUser().me(new MeRequest()).getUserName();
  }

  @Override
  public void cleanUp() {
    try (proxy) {
      objects().stream()
          .filter(object -> object.getProperties() != null
              && object
                  .getProperties()
                  .getOrDefault("kiri_table", "")
                  .startsWith(name + "." + prefix))
          .forEach(object -> sdk.externalMetadata().deleteExternalMetadata(object.getName()));
    } finally {
      schemas.forEach(schema -> sdk.schemas()
          .delete(new DeleteSchemaRequest().setFullName(name + "." + schema).setForce(true)));
    }
  }

  private void execute(String sql) {
    StatementStatus status = sdk.statementExecution()
        .executeStatement(new ExecuteStatementRequest()
            .setWarehouseId(warehouse)
            .setStatement(sql)
            .setWaitTimeout("50s")
            .setOnWaitTimeout(ExecuteStatementRequestOnWaitTimeout.CANCEL))
        .getStatus();
    assertThat(status.getState())
        .as("%s: %s (is the warehouse running?)", sql, status)
        .isEqualTo(StatementState.SUCCEEDED);
  }

  private static String definition(SeedColumn column) {
    return identifier(column.name()) + " " + column.typeText()
        + (column.nullable() ? "" : " NOT NULL")
        + (column.comment() == null ? "" : " COMMENT " + literal(column.comment()));
  }

  private static String identifier(SeedTableName table) {
    return identifier(table.catalog()) + "." + identifier(table.schema()) + "."
        + identifier(table.table());
  }

  private static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
