package dev.kiri.targets.probe;

import static java.util.stream.Collectors.toMap;

import dev.kiri.planner.Key;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each kind of annotation, on any target. */
record AnnotationExperiments(ScratchTable table, TargetProbe target) {
  private static final Key TAG = Key.tag(null, ProbeValues.TAG);
  private static final String AWKWARD_TEXT = "it's \"å\" \\n `b` 100%\n-- ; 名";

  List<Experiment> all() {
    boolean hasColumn = !table.columns().isEmpty();
    return List.of(
        Experiment.required(
            "table tag", () -> table.whileHolding(Map.of(TAG, "first"), () -> tag("second"))),
        Experiment.required(
                "column tag",
                () -> table.roundTrip(
                    Map.of(Key.tag(table.columns().get(0), ProbeValues.TAG), "first")))
            .needs(hasColumn, "a column"),
        Experiment.required("tag without a value", () -> tag("")),
        Experiment.required("tag value with '.'", () -> tag("1.2.0")),
        Experiment.required("tag value with '@'", () -> tag("a@b")),
        Experiment.required("tag value with ','", () -> tag("a,b")),
        Experiment.required("table comment", () -> comment("plain")),
        Experiment.required("column comment", () -> columnComments(1)).needs(hasColumn, "a column"),
        Experiment.question("two column comments at once", () -> columnComments(2))
            .needs(table.columns().size() == 2, "two columns"),
        Experiment.required("comment with quotes and escapes", () -> comment(AWKWARD_TEXT)),
        Experiment.required("comment with ${x}", () -> comment("a${x}b")),
        Experiment.required("lineage", () -> table.roundTrip(table.edges())),
        Experiment.question("owner", this::owner));
  }

  private Verdict tag(String value) {
    return table.roundTrip(Map.of(TAG, value));
  }

  private Verdict comment(String text) {
    return table.roundTrip(Map.of(Key.comment(null), table.commentWith(null, text)));
  }

  private Verdict columnComments(int count) {
    Optional<String> harm = target.harmOfColumnComments(table);
    return harm.isPresent()
        ? Verdict.skipped(harm.get())
        : table.roundTrip(table.columns().stream()
            .limit(count)
            .collect(toMap(Key::comment, column -> table.commentWith(column, "plain"))));
  }

  private Verdict owner() {
    String owner = table.read(Key.OWNER);
    return owner == null
        ? Verdict.skipped("needs a table with an owner, since a probe hands none over")
        : table.whileHolding(
            Map.of(Key.OWNER, owner),
            () -> Verdict.ok("set to the owner that it has, and read back"));
  }
}
