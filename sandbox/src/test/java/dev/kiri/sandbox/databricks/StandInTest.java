package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.service.catalog.ListTablesRequest;
import com.databricks.sdk.service.catalog.TableInfo;
import com.databricks.sdk.service.sql.ExecuteStatementRequest;
import com.databricks.sdk.service.sql.StatementParameterListItem;
import com.databricks.sdk.service.sql.StatementResponse;
import dev.kiri.sandbox.SeedColumn;
import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.Spot;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The stand-in refuses what Databricks is documented to refuse, or the tests on it would prove
 * little.
 */
class StandInTest {
  private static final SeedTableName TABLE = new SeedTableName("acme", "s", "managed");
  private static final List<SeedColumn> COLUMNS =
      List.of(SeedColumn.of("a", "string"), SeedColumn.of("b", "int"));

  private final StandInCatalog catalog = new StandInCatalog(true);
  private final WorkspaceClient sdk =
      StandInCatalog.clientFor(catalog.workspace, StandInCatalog.KIRI);

  @BeforeEach
  void createOneOfEachKind() {
    for (TableKind kind : TableKind.values()) {
      catalog.createTable(new SeedTableName("acme", "s", kind.name()), kind, COLUMNS);
    }
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      ALTER TABLE acme.s.view SET TAGS ('k' = 'v')                                     | WRONG_COMMAND
      ALTER TABLE acme.s.streaming_table SET TAGS ('k' = 'v')                          | WRONG_COMMAND
      ALTER TABLE acme.s.foreign SET TAGS ('k' = 'v')                                  | WRONG_COMMAND
      ALTER TABLE acme.s.view ALTER COLUMN a COMMENT 'x'                               | WRONG_COMMAND
      ALTER VIEW acme.s.view ALTER COLUMN a COMMENT 'x'                                | PARSE_SYNTAX_ERROR
      ALTER MATERIALIZED VIEW acme.s.materialized_view SET TBLPROPERTIES ('k' = 'v')   | PARSE_SYNTAX_ERROR
      ALTER STREAMING TABLE acme.s.streaming_table ALTER COLUMN a COMMENT '', b COMMENT '' | PARSE_SYNTAX_ERROR
      COMMENT ON TABLE acme.s.managed IS 'x'; COMMENT ON TABLE acme.s.view IS 'y'      | PARSE_SYNTAX_ERROR
      COMMENT ON TABLE acme.s.managed IS :text                                         | PARSE_SYNTAX_ERROR
      COMMENT ON TABLE acme.s.nothing IS 'x'                                           | TABLE_OR_VIEW_NOT_FOUND
      ALTER TABLE acme.s.managed ALTER COLUMN a COMMENT 'x', A COMMENT 'y'             | DUPLICATE_KEY
      ALTER TABLE acme.s.managed ALTER COLUMN a COMMENT 'x', c COMMENT 'y'             | Column 'c'
      ALTER TABLE acme.s.managed SET TAGS ('kiri.layer' = 'gold')                      | is not valid
      ALTER TABLE acme.s.managed SET TBLPROPERTIES ('owner' = 'x')                     | reserved
      ALTER TABLE acme.s.managed SET OWNER TO `admins`                                 | PRINCIPAL_DOES_NOT_EXIST
      ALTER VIEW acme.s.view SET OWNER TO `admin@example.com`                          | PERMISSION_DENIED
      UNSET TAG ON COLUMN acme.s.managed.a `k`                                         | does not exist
      SELECT tag_key FROM acme.information_schema.table_tags                           | UNRESOLVED_COLUMN
      """)
  void refusesInsideA200(String sql, String error) {
    assertThat(execute(sql).getStatus().getError().getMessage()).contains(error);
    assertThat(catalog.comment(Spot.of(TABLE)) + catalog.comment(Spot.of(TABLE, "a")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      'a''b'      | ab
      'a\\'b\\\\' | a'b\\
      '\\%\\q'    | \\%q
      'a${x}b'    | ab
      '$\\{x}'    | ${x}
      """)
  void decodesLiterals(String literal, String text) {
    execute("COMMENT ON TABLE `acme`.`s`.`managed` IS " + literal);

    assertThat(catalog.comment(Spot.of(TABLE))).isEqualTo(text);
  }

  @Test
  void setsATagByIdentifierOnlyOnceAndShowsItInTheView() {
    execute("SET TAG ON COLUMN acme.s.managed.A `k` = `v``w`");

    assertThat(execute("SET TAG ON COLUMN acme.s.managed.a `k`")
            .getStatus()
            .getError()
            .getMessage())
        .contains("ALREADY_EXISTS");
    assertThat(execute(
                "SELECT column_name, tag_value FROM acme.information_schema.column_tags WHERE table_name = :t LIMIT 5")
            .getResult()
            .getDataArray())
        .containsExactly(List.of("a", "v`w"));
  }

  @Test
  void changesPropertiesAndTheOwner() {
    execute("ALTER TABLE acme.s.managed SET TBLPROPERTIES ('a.b' = '1', 'c' = '2')");
    execute("ALTER TABLE acme.s.managed UNSET TBLPROPERTIES IF EXISTS ('c', 'd')");
    execute("ALTER TABLE acme.s.managed SET OWNER TO `governance`");

    TableInfo table = sdk.tables().get(TABLE.toString());
    assertThat(table.getProperties()).containsEntry("a.b", "1").doesNotContainKey("c");
    assertThat(table.getOwner()).isEqualTo("governance");
  }

  @Test
  void listsFiftyTablesAPageAndKeepsConstraintsForAGetByName() {
    catalog.table(TABLE).addPrimaryKey("a");
    catalog.table(TABLE).addForeignKey("b", TABLE, "a");
    StandInScenario.numbered("t", 60)
        .forEach(name -> catalog.createTable(new SeedTableName("acme", "s", name), COLUMNS));

    assertThat(sdk.tables()
            .list(new ListTablesRequest()
                .setCatalogName("acme")
                .setSchemaName("s")
                .setMaxResults(1000L)))
        .hasSize(60 + TableKind.values().length)
        .allMatch(table -> table.getTableConstraints() == null);
    assertThat(catalog.workspace.requestsByEndpoint())
        .containsEntry("GET /api/2.1/unity-catalog/tables", 2);
    assertThat(sdk.tables().get(TABLE.toString()).getTableConstraints()).hasSize(2);
  }

  @Test
  void refusesLineageFromTableToTable() {
    assertThatThrownBy(() -> catalog.connect(
            SdkCatalog.end(TABLE), SdkCatalog.end(new SeedTableName("acme", "s", "external"))))
        .hasMessageContaining("external metadata object");
  }

  private StatementResponse execute(String sql) {
    return sdk.statementExecution()
        .executeStatement(new ExecuteStatementRequest()
            .setWarehouseId(StandInWarehouse.ID)
            .setStatement(sql)
            .setParameters(
                List.of(new StatementParameterListItem().setName("t").setValue("managed"))));
  }
}
