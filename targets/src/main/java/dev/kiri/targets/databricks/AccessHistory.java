package dev.kiri.targets.databricks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.PullContext;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Observed lineage and usage of one catalog, from the system tables. They hold a row for each
 * event, so the warehouse aggregates them.
 */
record AccessHistory(Queries queries, ObjectId catalog, PullContext pull) {
  private static final Pattern NOT_ENABLED =
      Pattern.compile("TABLE_OR_VIEW_NOT_FOUND|SCHEMA_NOT_FOUND|NO_SUCH_CATALOG");

  /**
   * An indirect access is a table reached through a view, whose own edge is recorded as well. Older
   * rows may not say which they are.
   */
  private static final String FLOWS =
      " WHERE event_date >= :since AND (direct_access OR direct_access IS NULL) AND source_table_full_name IS NOT NULL AND target_table_full_name IS NOT NULL"
          + " AND (source_table_catalog = :catalog OR target_table_catalog = :catalog)";

  private static final String TABLE_FLOWS =
      "SELECT DISTINCT source_table_full_name, target_table_full_name FROM system.access.table_lineage"
          + FLOWS;
  private static final String COLUMN_FLOWS =
      "SELECT DISTINCT source_table_full_name, target_table_full_name, source_column_name, target_column_name FROM system.access.column_lineage"
          + FLOWS + " AND source_column_name IS NOT NULL AND target_column_name IS NOT NULL";

  /**
   * A job that copies a table reads it as much as a person does. An event has a row for each table
   * that it fills, all with one time and user.
   */
  private static final String READS =
      "SELECT source_table_full_name, COUNT(DISTINCT STRUCT(event_time, created_by)), COUNT(DISTINCT created_by), MAX(event_time) FROM system.access.table_lineage"
          + " WHERE event_date >= :since AND source_table_catalog = :catalog AND source_table_full_name IS NOT NULL GROUP BY source_table_full_name";

  void read() {
    pull.read(catalog, List.of(ObservationKind.LINEAGE), () -> {
      select(TABLE_FLOWS, row -> addFlow(row, null, null));
      select(COLUMN_FLOWS, row -> addFlow(row, row.text(2), row.text(3)));
    });
    pull.read(
        catalog,
        List.of(ObservationKind.USAGE),
        () -> select(
            READS,
            row -> placeOf(row.text(0))
                .filter(this::inScope)
                .ifPresent(table -> pull.found(
                    new Observed.Usage(table, row.count(1), row.count(2), row.text(3))))));
  }

  private void addFlow(Row row, @Nullable String fromColumn, @Nullable String toColumn) {
    placeOf(row.text(0))
        .ifPresent(from -> placeOf(row.text(1))
            .filter(to -> inScope(from) || inScope(to))
            .ifPresent(to -> pull.found(new Observed.Flow(from, fromColumn, to, toColumn))));
  }

  private void select(String statement, Consumer<Row> action) {
    ObjectNode request = Warehouse.request(queries.warehouse().id(), statement);
    ArrayNode parameters = request.putArray("parameters");
    String since = pull.request().since().toString();
    parameters.addObject().put("name", "since").put("value", since).put("type", "DATE");
    String name = catalog.catalog();
    parameters.addObject().put("name", "catalog").put("value", name).put("type", "STRING");
    try {
      queries.forEachRow(request, action);
    } catch (TargetException failure) {
      if (failure.reason() != TargetException.Reason.FORBIDDEN
          && !NOT_ENABLED.matcher(failure.line()).find()) {
        throw failure;
      }
      throw TargetException.forbidden(
          "enable the schema system.access and grant USE SCHEMA and SELECT on it (" + failure.line()
              + ")");
    }
  }

  private boolean inScope(ObjectId table) {
    return table.catalog().equals(catalog.catalog()) && pull.request().coversSchema(table.schema());
  }

  private static Optional<ObjectId> placeOf(String name) {
    return ObjectId.parseTable(Names.fold(name))
        .filter(table -> !Pipelines.isInternal(table.name()));
  }
}
