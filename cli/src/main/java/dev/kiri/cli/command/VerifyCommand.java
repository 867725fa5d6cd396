package dev.kiri.cli.command;

import static java.util.stream.Collectors.joining;

import dev.kiri.cli.report.DriftJson;
import dev.kiri.cli.report.DriftJunit;
import dev.kiri.cli.report.DriftMarkdown;
import dev.kiri.cli.report.DriftReport;
import dev.kiri.cli.report.DriftText;
import dev.kiri.cli.report.PlanCounts;
import dev.kiri.cli.report.RedactedPlans;
import dev.kiri.cli.report.Sarif;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.MergeBase;
import dev.kiri.cli.run.OpenProject;
import dev.kiri.cli.run.Planned;
import dev.kiri.cli.run.TargetSession;
import dev.kiri.cli.run.VerifyRecord;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Names;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Selection;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Report where the live catalog differs from the contracts. Writes nothing.",
    footer = {"%nExample:", "  kiri catalog verify --format json --fail-on all,foreign"})
final class VerifyCommand implements Callable<Integer> {
  enum Report {
    TEXT,
    JSON,
    MARKDOWN,
    JUNIT,
    SARIF
  }

  @Mixin
  ProjectOptions options;

  @Mixin
  TargetOptions target;

  @Mixin
  ScopeOptions scope;

  @Mixin
  OutputOptions output;

  @Option(
      names = "--fail-on",
      paramLabel = "KIND",
      split = ",",
      description =
          "The kinds of finding that give exit code 1: missing, stale, extra, schema, all (those four, the default), foreign, pending, unsupported, or none.")
  List<String> failOn = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), json, markdown, junit or sarif.")
  Report format = Report.TEXT;

  @Override
  public Integer call() {
    Set<Finding.Kind> failing = failingKinds();
    Project project = options.load(output.file);
    try (TargetSession remote = target.open(
            project,
            new TargetSession.Choices(!scope.noLineage, false, Set.of(), TargetSession.Mode.READ));
        OpenProject workspace = options.open(project);
        MergeBase base = scope.mergeBase(workspace, remote, false);
        Planned planned = compareAndRecord(workspace, remote, scope.toFilter(base))) {
      Iterable<ObjectPlan> plans = RedactedPlans.of(planned.plans());

      PlanCounts tally = planned.tally();
      Supplier<DriftReport> byOwner = () -> new DriftReport(
          remote.config().name(),
          RedactedPlans.of(planned.plans().groupedBy(DriftReport::ownerOf)),
          tally,
          failing,
          Sarif.prefixOf(project.root()));
      output.write(out -> {
        switch (format) {
          case TEXT -> DriftText.write(plans, output.palette(), out);
          case JSON -> DriftJson.write(remote.config().name(), plans, tally, out);
          case MARKDOWN -> DriftMarkdown.write(byOwner.get(), out);
          case JUNIT -> DriftJunit.write(byOwner.get(), out);
          case SARIF -> Sarif.write(byOwner.get(), out);
        }
      });
      options.console().say(tally.verdict(remote.title()));
      if (tally.count(Finding.Kind.UNREADABLE) > 0) {
        return ExitCodes.UNKNOWN;
      }
      return failing.stream().anyMatch(kind -> tally.count(kind) > 0)
          ? ExitCodes.DRIFT
          : ExitCodes.OK;
    }
  }

  private Planned compareAndRecord(OpenProject workspace, TargetSession remote, Filter filter) {
    Selection selection = remote.select(workspace, filter);
    try (VerifyRecord graph = new VerifyRecord(workspace, remote, selection)) {
      Planned planned = Planned.compare(remote, selection, options::warn, graph::add);
      graph.save(planned, filter);
      return planned;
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
