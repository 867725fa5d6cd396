package dev.kiri.targets.databricks;

import static dev.kiri.targets.databricks.ProbeRequests.WAREHOUSE;

import dev.kiri.contracts.naming.Names;
import dev.kiri.planner.Key;
import dev.kiri.targets.probe.Experiment;
import dev.kiri.targets.probe.ProbeValues;
import dev.kiri.targets.probe.ScratchTable;
import dev.kiri.targets.probe.Verdict;
import java.util.List;

/** What depends on the kind of table. Most of it sums up the annotations already tried. */
record KindExperiments(ScratchTable table, ProbeRequests requests) {
  List<Experiment> all() {
    TableType kind = requests.kind();
    boolean sql = requests.hasWarehouse();
    return List.of(
        Experiment.question(
            "kind of table",
            () -> Verdict.note(Names.fold(kind.name()).replace('_', ' ')
                + (sql ? ", with" : ", without") + " a warehouse")),
        Experiment.question(
                "lineage into a view",
                () -> yesIf(table.edges().keySet().stream().allMatch(table::isProven)))
            .needs(table.found().view(), "a view"),
        Experiment.question(
                "column tag on a materialized view",
                () -> yesIf(table.columns().stream()
                    .anyMatch(column -> table.isProven(Key.tag(column, ProbeValues.TAG)))))
            .needs(kind == TableType.MATERIALIZED_VIEW, "a materialized view")
            .needs(sql, WAREHOUSE),
        Experiment.question("comments on a foreign table", this::comments)
            .needs(kind == TableType.FOREIGN, "a foreign table")
            .needs(sql, WAREHOUSE),
        Experiment.question("comments on a metric view", this::comments)
            .needs(kind == TableType.METRIC_VIEW, "a metric view")
            .needs(sql, WAREHOUSE),
        Experiment.question("comments without ownership", this::commentsWithoutOwnership)
            .needs(Sql.canName(table.name().toString()), "a name without ${")
            .needs(sql, WAREHOUSE));
  }

  private Verdict commentsWithoutOwnership() {
    String owner = table.found().values().get(Key.OWNER);
    if (owner != null && Caller.read(requests.api()).actsAs(owner)) {
      return Verdict.skipped("needs a table that someone else owns");
    }
    if (table.isProven(Key.comment(null))) {
      return comments();
    }
    // A push may hold the comment back on the word of the documentation, so ask the workspace.
    table.willWrite(Key.comment(null));
    requests.execute("COMMENT ON TABLE %s IS %s"
        .formatted(Sql.name(table.name()), Sql.literal(table.commentWith(null, "plain"))));
    return Verdict.note("on the table: yes");
  }

  private Verdict comments() {
    return Verdict.note("on the table: %s; on a column: %s"
        .formatted(
            table.isProven(Key.comment(null)) ? "yes" : "no",
            table.columns().stream().map(Key::comment).anyMatch(table::isProven) ? "yes" : "no"));
  }

  private static Verdict yesIf(boolean worked) {
    return Verdict.note(worked ? "yes" : "no; the line above for it says why");
  }
}
