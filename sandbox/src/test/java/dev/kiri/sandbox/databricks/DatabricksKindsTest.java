package dev.kiri.sandbox.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.SeedTableName;
import dev.kiri.sandbox.fixture.JsonText;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of table takes its own statements, which the stand-in insists on. */
class DatabricksKindsTest extends StandInScenario {
  private static final List<String> COLUMNS = List.of("First", "second");
  private static final String BODY = "description: A thing.\ntags: [\"tier:gold\"]\n"
      + properties(COLUMNS, "description: A column., tags: [\"mask:all\"]");

  @ParameterizedTest
  @EnumSource(TableKind.class)
  void everyKindIsAnnotatedAndPruned(TableKind kind) {
    boolean followsAPipeline =
        kind == TableKind.MATERIALIZED_VIEW || kind == TableKind.STREAMING_TABLE;
    SeedTableName table = addTable("thing", kind, COLUMNS, BODY + """
        customProperties:
          - {property: kiri.principal, value: stewards}
          - {property: kiri.lineage.upstream, value: [orders]}
        """);
    workspace.metastore().addPrincipal(KIRI, StandInCatalog.KIRIS_GROUP, "stewards");

    project.pushHandingOver().exits(0);

    assertAnnotated(table);
    assertThat(project.verify().exits(0).findings())
        .hasSize(followsAPipeline ? 1 : 0)
        .allSatisfy(finding -> {
          assertThat(finding.path("kind").asText()).isEqualTo("unsupported");
          assertThat(finding.path("reason").asText()).containsPattern("pipeline [0-9a-f-]{36}");
        });
    assertThat(catalog.owner(table)).contains(followsAPipeline ? Metastore.ADMIN : "stewards");
    assertThat(catalog.upstream(Spot.of(table))).containsExactly(orders.toString());
    project.delete("contracts/thing.yaml");
    project.push("--prune", "--accept-risk").exits(0);
    assertThat(catalog.tags(Spot.of(table))).isEmpty();
    assertThat(catalog.tags(Spot.of(table, "First"))).isEmpty();
  }

  @Test
  void aTableThatIsNotDeltaTakesItsColumnCommentsOneByOne() {
    SeedTableName table = addTable("thing", TableKind.EXTERNAL, COLUMNS, BODY);
    standIn.table(table).setFormat("PARQUET");
    workspace.enable(Quirk.NO_COMMENT_ON_COLUMN);

    project.pushHandingOver().exits(0);

    assertAnnotated(table);
  }

  @Test
  void aKindThatTakesNoCommentFailsAloneAndSaysWhy() {
    workspace.enable(Quirk.NO_COMMENTS_ON_RARE_KINDS);
    SeedTableName table = addTable("thing", TableKind.FOREIGN, COLUMNS, BODY);

    assertThat(project.pushHandingOver().exits(1).err())
        .contains(table.toString(), "not supported");
    assertThat(project.verify().exits(1).findingsByTable()).containsExactly("missing thing");
  }

  @Test
  void aWarehouseThatTakesNoListOfColumnsGetsOneStatementAColumn() {
    workspace.enable(Quirk.NO_COLUMN_LISTS, Quirk.NO_COMMENT_ON_COLUMN);
    SeedTableName table = addTable("thing", TableKind.MANAGED, COLUMNS, BODY);
    Run plan = project.plan().exits(0);
    project.write("plan.ndjson", plan.out());

    Run push = project.push("--plan", "plan.ndjson").exits(0);

    assertAnnotated(table);
    assertThat(push.changes()).isEqualTo(plan.changes());
    assertThat(push.recordsFor(table))
        .filteredOn(call -> call.path("kind").asText().equals("column.upsert"))
        .extracting(call -> call.at("/payload/statement").asText())
        .containsExactly(
            "ALTER TABLE `acme`.`gold`.`thing` ALTER COLUMN `First` COMMENT 'A column.'",
            "ALTER TABLE `acme`.`gold`.`thing` ALTER COLUMN `second` COMMENT 'A column.'");
  }

  @Test
  void aColumnThatFailsByItselfIsTheOnlyOneReported() {
    workspace.enable(Quirk.NO_COLUMN_LISTS);
    SeedTableName table = addTable("thing", TableKind.MANAGED, COLUMNS, BODY);
    workspace
        .warehouse()
        .fail(sql -> sql.endsWith("`First` COMMENT 'A column.'"), 1, "[INVALID_STATE] No.");

    assertThat(project.pushHandingOver().exits(1).statusesFor(table)).containsOnlyOnce("failed");

    assertThat(project.verify().exits(1).findingLines())
        .containsExactly("missing thing#First comment");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "__materialization_mat_96ea77da_1b2c_4d3e_8f40_0123456789ab_thing_1",
        "event_log_96ea77da_1b2c_4d3e_8f40_0123456789ab"
      })
  void aPipelinesInternalTableIsNeitherAdoptedNorPulled(String name) {
    SeedTableName internal = new SeedTableName(catalog.name(), "gold", name);
    SeedTableName log = new SeedTableName(catalog.name(), "gold", "event_log_2024");
    Stream.of(internal, log).forEach(table -> {
      catalog.createTable(table, List.of(ID));
      workspace.accessLog().copy("jobs", Instant.now(), orders, table, Map.of());
      workspace.accessLog().read("jobs", Instant.now(), table);
    });

    project.verify().exits(1);
    project.kiri("catalog pull").exits(0);
    project.adopt(catalog).exits(0);

    for (String folder : List.of("contracts", ".kiri")) {
      assertThat(project.filesUnder(folder))
          .anyMatch(file -> file.contains(log.table()))
          .noneMatch(file -> file.contains(name));
    }
  }

  @Test
  void anInternalTableThatAContractDescribesIsGovernedAndPruned() {
    SeedTableName table = addTable("__materialization_mat_1", TableKind.MANAGED, COLUMNS, BODY);
    project.pushHandingOver().exits(0);
    assertAnnotated(table);

    project.delete("contracts/__materialization_mat_1.yaml");
    project.push("--prune", "--accept-risk").exits(0);

    assertThat(catalog.tags(Spot.of(table))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void columnsWithAwkwardNamesAreTagged(boolean warehouse) {
    useWarehouse(warehouse);
    List<String> columns = List.of("a/b", "50% off?", "x+y z", "back`tick", "it's", "Pris (öre)");
    addTable(
        "thing",
        TableKind.MANAGED,
        columns,
        properties(columns, "description: Odd., classification: public"));
    project.pushHandingOver().exits(0);
    project.write(
        "contracts/thing.yaml",
        project.read("contracts/thing.yaml").replace("public", "restricted"));

    assertThat(project.push().exits(0).changes()).hasSize(columns.size() + 1);

    assertInStep();
  }

  @Test
  void aColumnWithADotIsTaggedThroughSql() {
    addTable(
        "thing",
        TableKind.MANAGED,
        List.of("a.b"),
        properties(List.of("a.b"), "classification: public"));
    project.pushHandingOver().exits(0);
    project.replace("contracts/thing.yaml", "public", "restricted");

    project.push().exits(0);

    assertInStep();
    workspace.enable(Quirk.DOTTED_COLUMNS_IN_TAGS_API);
    assertThat(catalog.tags(Spot.of(new SeedTableName(catalog.name(), "gold", "thing"), "a.b")))
        .containsEntry("kiri_classification", "restricted");
  }

  @Test
  void aColumnNamedLikeAVariableNeverStandsForAnother() {
    SeedTableName table = addTable(
        "thing",
        TableKind.MANAGED,
        List.of("a${x}b", "ab"),
        properties(List.of("a${x}b"), "description: Odd., classification: public")
            + "  - {name: ab}\n");

    assertThat(project.pushHandingOver().exitCode()).isIn(0, 1);

    assertThat(catalog.comment(Spot.of(table, "ab"))).isEmpty();
    assertThat(catalog.tags(Spot.of(table, "ab"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void variablesInTextStayTextWhetherOrNotTheWarehouseSubstitutes(boolean substitutes) {
    if (!substitutes) {
      workspace.enable(Quirk.NO_VARIABLE_SUBSTITUTION);
    }
    String text = "${a} $${b} \\${c} 100\\% a\\_b \\u0041 ''";
    project.replace(CUSTOMER, "Where receipts go.", JsonText.quote(text));

    project.pushHandingOver().exits(0);

    assertThat(catalog.comment(email)).isEqualTo(text);
  }

  @Test
  void aTableLeftOutOfTheListIsAskedForByName() {
    standIn.table(revenue).setVisibility(Table.Visibility.HIDDEN);

    project.pushHandingOver().exits(0);

    assertThat(catalog.comment(Spot.of(revenue))).isEqualTo("Revenue so far.");
    assertInStep();
  }

  @Test
  void aTableThatCanOnlyBeBrowsedIsUnreadable() {
    standIn.grants.grant(KIRI, Privilege.BROWSE);
    standIn.grants.revoke(KIRI, Privilege.SELECT);

    assertThat(project.verify().exits(3).findingsByTable())
        .containsExactlyInAnyOrder(
            "unreadable orders", "unreadable customer", "unreadable revenue");
  }

  @Test
  void aTableThatIsNotThereIsMissingWhicheverStatusSaysSo() {
    workspace.enable(Quirk.MISSING_IS_400);
    catalog.dropTable(revenue);
    project.pushHandingOver().exits(1);

    assertThat(project.verify().exits(1).findingsByTable()).containsExactly("missing revenue");
  }

  private void assertAnnotated(SeedTableName table) {
    assertThat(catalog.comment(Spot.of(table))).isEqualTo("A thing.");
    assertThat(catalog.tags(Spot.of(table))).containsEntry("tier", "gold");
    for (String column : COLUMNS) {
      assertThat(catalog.comment(Spot.of(table, column))).isEqualTo("A column.");
      assertThat(catalog.tags(Spot.of(table, column))).containsEntry("mask", "all");
    }
    assertThat(project.plan().exits(0).records()).isEmpty();
  }
}
