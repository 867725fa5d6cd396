package dev.kiri.cli.command;

import dev.kiri.cli.io.Output;
import dev.kiri.cli.run.Planned;
import dev.kiri.cli.run.Push;
import dev.kiri.cli.run.Remote;
import dev.kiri.cli.run.Workspace;
import dev.kiri.contracts.config.Project;
import dev.kiri.planner.scope.Filter;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "push",
    description =
        "Print the API calls that make the catalog agree with the contracts, or send them.",
    footer = {
      "%nExamples:",
      "  kiri catalog push --output plan.ndjson",
      "  kiri catalog push --type gold --no-dry-run"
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

  @Override
  public Integer call() {
    apply.validate();
    Output.requireWritable(output.file);
    Filter filter = scope.toFilter();
    Project project = options.load();
    try (Remote remote =
            target.open(project, new Remote.Choices(!scope.noLineage, prune, takeOver));
        Workspace workspace = options.open(project);
        Planned planned = Planned.compare(workspace, remote, filter, options::warn)) {

      Push push = new Push(options.console(), project, remote, planned, output.file);
      return apply.live ? push.apply(apply.acceptRisk) : push.dryRun();
    }
  }
}
