package dev.kiri.cli.command;

import static java.util.stream.Collectors.joining;

import dev.kiri.catalog.ObservationBuffer;
import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.git.MergeBase;
import dev.kiri.cli.report.CountsText;
import dev.kiri.cli.report.DriftJson;
import dev.kiri.cli.report.DriftMarkdown;
import dev.kiri.cli.report.DriftReport;
import dev.kiri.cli.report.DriftText;
import dev.kiri.cli.report.Json;
import dev.kiri.cli.report.JunitXml;
import dev.kiri.cli.report.Sarif;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Names;
import dev.kiri.executor.plan.Plan;
import dev.kiri.executor.plan.Verify;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Gate;
import dev.kiri.planner.ObjectPlan;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Report where the live catalog differs from the contracts. Writes nothing.",
    footer = {"%nExample:", "  kiri catalog verify --format json --fail-on all,foreign"})
final class VerifyCommand implements Callable<Integer> {

  @Mixin
  ProjectOptions options;

  @Mixin
  TargetOptions target;

  @Mixin
  ScopeOptions scope;

  @Mixin
  ReportOptions output;

  @Option(
      names = "--fail-on",
      paramLabel = "KIND",
      split = ",",
      description =
          "The kinds of finding that give exit code 1: missing, stale, extra, schema, all (those four, the default), foreign, pending, unsupported, or none.")
  List<String> failOn = new ArrayList<>();

  @Option(
      names = "--ignore-bookkeeping",
      description =
          "Leave out the tags in which kiri only keeps books, such as its mark. For a catalog that has had no push.")
  boolean ignoreBookkeeping;

  @Override
  public Integer call() {
    Gate gate = new Gate(failingKinds(), false, ignoreBookkeeping);
    Project project = options.load(output.file);
    TargetConfig config = project.target(target.name);
    try (TargetSession session = target.open(TargetScope.of(
                project, config, TargetScope.Purpose.READ, !scope.noLineage, false, Set.of())
            .waiving(options.waivers(project)));
        OpenProject open = options.open(project);
        MergeBase base = scope.mergeBase(open, session.scope());
        ObservationBuffer store =
            new ObservationBuffer(open.database(), config, session.target().host());
        Plan plan = Verify.run(
            session,
            open.assets(),
            scope.toFilter(base, session.scope(), session.target()::dialect, false),
            gate,
            store,
            Clock.systemUTC())) {
      options.warn(plan.warnings());
      Iterable<ObjectPlan> plans =
          output.format == ReportOptions.Report.TEXT || output.format == ReportOptions.Report.JSON
              ? plan.objects()
              : plan.objectsBy(DriftReport::ownerOf);
      DriftReport drift = new DriftReport(
          config.name(), plans, plan.counts(), gate, Sarif.prefixOf(project.root()));
      output.write(out -> {
        switch (output.format) {
          case TEXT -> DriftText.write(drift, output.palette(), out);
          case JSON -> Json.write(out, DriftJson.of(drift));
          case MARKDOWN -> DriftMarkdown.write(drift, out);
          case JUNIT -> JunitXml.write(drift.toReport(), out);
          case SARIF -> Sarif.write(drift.toReport(), out);
        }
      });
      options.console().say(CountsText.verdict(plan.counts(), session.title()));
      return ExitCodes.of(plan.counts().outcome());
    }
  }

  private Set<Finding.Kind> failingKinds() {
    Set<Finding.Kind> kinds = EnumSet.noneOf(Finding.Kind.class);
    for (String typed : failOn.isEmpty() ? List.of("all") : failOn) {
      String name = Names.fold(typed.strip());
      List<Finding.Kind> meant = Stream.of(Finding.Kind.values())
          .filter(kind -> name.equals("all") ? kind.isDrift() : kind.label().equals(name))
          .toList();
      if (meant.isEmpty() && !name.equals("none")) {
        throw new UsageException("unknown --fail-on '%s'; use all, none, or any of: %s"
            .formatted(
                typed,
                Stream.of(Finding.Kind.values()).map(Finding.Kind::label).collect(joining(", "))));
      }
      kinds.addAll(meant);
    }
    return kinds;
  }
}
