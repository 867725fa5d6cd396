package dev.kiri.cli.command;

import dev.kiri.cli.io.Output;
import dev.kiri.cli.report.PlanMarkdown;
import dev.kiri.cli.report.RedactedPlans;
import dev.kiri.cli.run.MergeBase;
import dev.kiri.cli.run.OpenProject;
import dev.kiri.cli.run.Planned;
import dev.kiri.cli.run.PruneCheck;
import dev.kiri.cli.run.Push;
import dev.kiri.cli.run.Review;
import dev.kiri.cli.run.TargetSession;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.executor.scope.Selection;
import dev.kiri.planner.scope.ContractChanges;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "push",
    description =
        "Print the API calls that make the catalog agree with the contracts, or send them.",
    footer = {
      "%nExamples:",
      "  kiri catalog push --changed-since origin/main -o plan.ndjson --summary plan.md",
      "  kiri catalog push --no-dry-run --plan plan.ndjson"
    })
final class PushCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions options;

  @Mixin
  TargetOptions target;

  @Mixin
  ScopeOptions scope;

  @Mixin
  ApplyOptions apply;

  @Mixin
  OutputOptions output;

  @Option(
      names = "--prune",
      description = "Remove kiri's annotations from tables and columns that no contract describes.")
  boolean prune;

  @Option(
      names = "--take-over",
      paramLabel = "MARK",
      description =
          "Claim described tables that carry this other project's mark, such as sales@prod. Repeatable.")
  Set<String> takeOver = new HashSet<>();

  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description = "Go ahead only with the changes in this reviewed plan, its risks included.")
  @Nullable
  Path planFile;

  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description = "Also write Markdown for a reviewer.")
  @Nullable
  Path summaryFile;

  @Option(
      names = "--offline",
      description =
          "Use no credentials or network: plan as if the tables existed and held nothing.")
  boolean offline;

  @Override
  public Integer call() {
    apply.validate();
    if (offline && (apply.live || planFile != null)) {
      throw new UsageException(
          "--offline only guesses at the catalog, so it goes with neither --no-dry-run nor --plan");
    }
    if (planFile != null && scope.changedSince != null) {
      throw new UsageException("--plan already says which tables to push; drop --changed-since");
    }
    if (summaryFile != null
        && output.file != null
        && summaryFile.normalize().equals(output.file.normalize())) {
      throw new UsageException("--summary and --output need a file each");
    }
    Project project = options.load(output.file, summaryFile);
    TargetSession.Choices choices = new TargetSession.Choices(
        !scope.noLineage, prune, takeOver, offline ? TargetSession.Mode.OFFLINE : apply.mode());
    if (planFile == null) {
      try (TargetSession remote = target.open(project, choices)) {
        return push(project, remote, null);
      }
    }
    try (Review review = Review.open(planFile, options.console(), output.file, summaryFile);
        TargetSession remote = TargetSession.open(
            project,
            review.targetName(target.name),
            review.extend(choices),
            target.diagnostics())) {
      review.requireSameTarget(remote);
      review.warnIfEmpty(options.console(), "it permits no change");
      return push(project, remote, review);
    }
  }

  private int push(Project project, TargetSession remote, @Nullable Review review) {
    try (OpenProject workspace = options.open(project);
        MergeBase base = scope.mergeBase(workspace, remote, true)) {
      Selection selection = remote.select(
          workspace, review == null ? scope.toFilter(base) : scope.toFilter(review.subset()));
      try (Planned planned = Planned.compare(
          remote, selection, options::warn, review == null ? table -> {} : review::note)) {
        if (remote.policy().prune()) {
          PruneCheck.requireAContract(workspace, planned);
        }
        ContractChanges contracts = selection.contractChanges(remote.config().manage());
        if (summaryFile != null) {
          Output.write(
              summaryFile,
              out -> out.write(PlanMarkdown.of(
                  remote.config().name(),
                  offline,
                  RedactedPlans.of(planned.plans()),
                  planned.tally(),
                  contracts,
                  workspace.assets()::downstreamOf)));
        }
        if (review != null) {
          review.requireVisited(selection, planned);
          review.requireCovers(planned, options.console());
        }
        Push push = new Push(options.console(), project, remote, planned, contracts, output.file);
        return apply.live
            ? push.apply(apply.acceptRisk || review != null)
            : push.dryRun(review != null, review == null ? replacedByPlan() : null);
      }
    } catch (InvalidInputException invalid) {
      if (summaryFile != null) {
        Output.write(summaryFile, out -> out.write(PlanMarkdown.ofProblems(invalid.problems())));
      }
      throw invalid;
    }
  }

  private String replacedByPlan() {
    return scope.changedSince == null ? "--output" : "--output and --changed-since";
  }
}
