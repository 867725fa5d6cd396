package dev.kiri.targets.databricks;

import static dev.kiri.targets.databricks.ProbeRequests.WAREHOUSE;

import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.targets.http.ApiResponse;
import dev.kiri.targets.http.Urls;
import dev.kiri.targets.probe.Experiment;
import dev.kiri.targets.probe.ProbeValues;
import dev.kiri.targets.probe.ScratchTable;
import dev.kiri.targets.probe.Verdict;
import dev.kiri.targets.rest.UnityRest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Open questions that take a write to answer. */
record WriteExperiments(ScratchTable table, ProbeRequests requests) {
  private static final Key TAG = Key.tag(null, ProbeValues.TAG);
  private static final Key COMMENT = Key.comment(null);
  private static final int LONG_COMMENT = 10_000;

  List<Experiment> all() {
    boolean sql = requests.hasWarehouse();
    TableType kind = requests.kind();
    return List.of(
        Experiment.required("tags API value with '.', '@' and ','", this::punctuationThroughApi),
        Experiment.question(
            "tags API on a key that exists",
            () -> table.whileHolding(
                Map.of(TAG, "first"),
                () -> Verdict.note("POST: " + requests.statusOf(sendTag(null, "second"))))),
        Experiment.question(
            "tags API on a missing key",
            () -> Verdict.note("PATCH: %s; DELETE: %s"
                .formatted(
                    requests.statusOf(sendTag("first", "second")),
                    requests.statusOf(sendTag("first", null))))),
        Experiment.question(
                "UNSET TAGS on a missing key",
                () -> requests.execute("%s UNSET TAGS (%s)"
                    .formatted(kind.alter(table.name(), null), Sql.literal(ProbeValues.TAG))))
            .needs(kind != TableType.FOREIGN, "a table that is not foreign")
            .needs(sql, WAREHOUSE),
        onComment("unescaped ${x} in a literal", this::unescapedVariable),
        onComment(
            "comment of 10,000 characters",
            () -> table.roundTrip(
                Map.of(COMMENT, table.commentWith(null, "x".repeat(LONG_COMMENT))))),
        onComment("PATCH of a comment", this::patchComment),
        // Removing a property that is not there changes nothing, where setting 'owner' might.
        Experiment.question(
                "reserved property option.*",
                () -> requests.execute("%s UNSET TBLPROPERTIES IF EXISTS ('option.%s')"
                    .formatted(kind.alter(table.name(), null), ProbeValues.TAG)))
            .needs(
                kind == TableType.DELTA_TABLE || kind == TableType.VIEW, "a Delta table or a view")
            .needs(sql, WAREHOUSE),
        Experiment.question("PATCH of an edge's columns", this::patchEdge)
            .needs(!table.columns().isEmpty(), "a column"));
  }

  /** Only where an ordinary comment could be taken back. */
  private Experiment onComment(String name, Supplier<Verdict> attempt) {
    return Experiment.question(
        name,
        () -> table.isProven(COMMENT)
            ? attempt.get()
            : Verdict.skipped("needs the table comment to work"));
  }

  /** A project's mark goes this way, and holds an {@code @}. */
  private Verdict punctuationThroughApi() {
    String value = "a.b@c,d";
    sendTag(null, value).orThrow();
    return value.equals(table.read(TAG))
        ? Verdict.ok("written and read back")
        : Verdict.failed("accepted, but read back differently");
  }

  private ApiResponse sendTag(@Nullable String before, @Nullable String after) {
    Change change = Change.of(TAG, before, after);
    table.willWrite(TAG);
    return requests.send(TagsApi.write(CallKind.of(change), table.name(), change));
  }

  private Verdict unescapedVariable() {
    String start = table.commentWith(null, "a");
    table.willWrite(COMMENT);
    requests.execute("COMMENT ON TABLE %s IS %s${x}b'"
        .formatted(Sql.name(table.name()), Sql.literal(start).replaceFirst("'\\z", "")));
    return Verdict.note(
        (start + "${x}b").equals(table.read(COMMENT)) ? "left alone" : "substituted");
  }

  private Verdict patchComment() {
    String comment = table.commentWith(null, "patched");
    table.willWrite(COMMENT);
    ApiResponse answer =
        requests.send(UnityRest.patch(table.name(), Change.of(COMMENT, null, comment)));
    return effectOf(answer, comment.equals(table.read(COMMENT)));
  }

  /** Empties the mappings of the edge into the table. */
  private Verdict patchEdge() {
    Key column = Key.lineage(table.columns().get(0), ProbeValues.sourceOf(table.name()));
    if (!table.isProven(column)) {
      return Verdict.skipped("needs lineage to work");
    }
    ExternalEdge edge = new ExternalEdge(
        ExternalEdge.End.of(ExternalObject.before(table.name(), ProbeValues.MARK, Set.of())),
        ExternalEdge.End.table(table.name().toString()),
        new TreeMap<>());
    Call creation =
        edge.write(false, CallKind.LINEAGE_UPSERT, List.of(), List.of()).get(0);
    return table.whileHolding(table.edges(), () -> {
      String path = Urls.withQuery(creation.path(), "update_mask", "columns");
      ApiResponse answer = requests.api().send("PATCH", path, creation.payload());
      return effectOf(answer, !Objects.equals(table.edges().get(column), table.read(column)));
    });
  }

  private Verdict effectOf(ApiResponse answer, boolean changed) {
    return Verdict.note(
        requests.statusOf(answer) + (changed ? ", and it took effect" : ", and nothing changed"));
  }
}
