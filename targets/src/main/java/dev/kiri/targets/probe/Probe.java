package dev.kiri.targets.probe;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.plan.RefusedException;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the experiments one by one, and puts the table back after each and however the run ends. */
public final class Probe {
  private static final int RESTORE_ATTEMPTS = 3;

  private final AnnotationAccess annotations;
  private final AnnotationAccess lineage;
  private final TargetProbe extras;
  private final Consumer<String> log;
  private final FailureSummary summary;
  private final ProbeMark mark;
  private final List<ProbeResult.Line> lines = new ArrayList<>();
  private boolean complete = true;

  /**
   * The first target need not read lineage, and the second must. The log takes failures in full,
   * with whatever they name.
   */
  public Probe(
      ObjectId name, Target annotations, Target lineage, TargetProbe extras, Consumer<String> log) {
    this.annotations = new AnnotationAccess(annotations, name);
    this.lineage = new AnnotationAccess(lineage, name);
    this.extras = extras;
    this.log = log;
    this.summary = new FailureSummary(name);
    this.mark = new ProbeMark(this.annotations);
  }

  /** Throws {@link RefusedException}, having written nothing, if the table is a project's. */
  public ProbeResult run(BooleanSupplier interrupted) {
    ScratchTable table;
    List<Experiment> experiments = new ArrayList<>();
    try {
      table = open();
      experiments.add(Experiment.required("mark", mark::write));
      experiments.addAll(new AnnotationExperiments(table, extras).all());
      experiments.addAll(extras.experiments(table));
    } catch (TargetException failure) {
      endEarly("read", describe(failure));
      return new ProbeResult(List.copyOf(lines), false);
    }
    add(
        "read",
        Verdict.ok(
            "a %s with no project's mark".formatted(table.found().view() ? "view" : "table")));
    try {
      for (Experiment experiment : experiments) {
        if (interrupted.getAsBoolean()) {
          endEarly("stopped", "interrupted");
          break;
        }
        // The first time, this clears what a killed probe has left.
        restore(table::restore);
        add(experiment.name(), verdictOf(experiment));
      }
    } catch (TargetException failure) {
      endEarly("stopped", describe(failure));
    } catch (RefusedException taken) {
      endEarly("stopped", String.valueOf(taken.getMessage()));
    } finally {
      add("restored", finish(table));
    }
    return new ProbeResult(List.copyOf(lines), complete);
  }

  private ScratchTable open() {
    LiveState found = annotations
        .find()
        .orElseThrow(() -> new UsageException(
            "the target shows no such table; name one that exists, as CATALOG.SCHEMA.TABLE"))
        .state();
    if (ProbeValues.isAProjects(found)) {
      throw new RefusedException(
          "a project has marked this table; name a scratch table that none governs");
    }
    ScratchTable table = new ScratchTable(annotations, lineage, found, log);
    table.takeStock();
    List<Key> edges = edgesFound();
    if (found.mark() == null && edges.stream().anyMatch(edge -> !table.edges().containsKey(edge))) {
      throw new RefusedException(
          "this table has lineage that a project declared; name a scratch table that none governs");
    }
    if (!edges.isEmpty()) {
      table.edges().keySet().forEach(table::willWrite);
    }
    return table;
  }

  private List<Key> edgesFound() {
    try {
      return lineage.read().state().values().keySet().stream()
          .filter(Key::isLineage)
          .toList();
    } catch (TargetException failure) {
      // The experiments on lineage will meet it again, and report it.
      log.accept(failure.line());
      return List.of();
    }
  }

  private Verdict verdictOf(Experiment experiment) {
    Verdict verdict = TargetException.unlessFailed(
        experiment.attempt(), failure -> Verdict.failed(describe(failure)));
    return experiment.required() ? verdict : verdict.tolerated();
  }

  private Verdict finish(ScratchTable table) {
    try {
      restore(() -> {
        table.restore();
        if (table.wasLineageTouched()) {
          extras.removeSource(ProbeValues.sourceOf(table.name()));
        }
        mark.remove();
      });
      return Verdict.ok("the table holds nothing of the probe's");
    } catch (TargetException failure) {
      complete = false;
      return Verdict.failed("%s; may be left: %s; probe the table again to clean up"
          .formatted(
              describe(failure),
              Stream.concat(table.touched().stream().sorted().map(Probe::kindOf), Stream.of("mark"))
                  .distinct()
                  .collect(joining(", "))));
    }
  }

  private void restore(Runnable removal) {
    for (int attempt = 1; attempt < RESTORE_ATTEMPTS; attempt++) {
      try {
        removal.run();
        return;
      } catch (TargetException failure) {
        log.accept(failure.line());
      }
    }
    removal.run();
  }

  private static String kindOf(Key key) {
    if (key.isLineage()) {
      return "lineage";
    }
    return (key.column() == null ? "table " : "column ") + (key.isTag() ? "tag" : "comment");
  }

  private String describe(TargetException failure) {
    log.accept(failure.line());
    return summary.of(failure);
  }

  private void endEarly(String name, String reason) {
    complete = false;
    add(name, Verdict.failed(reason));
  }

  private void add(String name, Verdict verdict) {
    lines.add(new ProbeResult.Line(name, verdict));
  }
}
