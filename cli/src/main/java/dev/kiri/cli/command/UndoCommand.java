package dev.kiri.cli.command;

import dev.kiri.contracts.config.Project;
import dev.kiri.executor.plan.Plan;
import dev.kiri.executor.plan.PlanFile;
import dev.kiri.executor.plan.Undo;
import dev.kiri.executor.scope.TargetSession;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "undo",
    description =
        "Plan the way back from a push, or take it. A value that has changed since is left alone.",
    footer = {"%nExample:", "  kiri catalog undo receipt.ndjson --no-dry-run"})
final class UndoCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions options;

  @Mixin
  TargetOptions target;

  @Mixin
  ApplyOptions apply;

  @Mixin
  OutputOptions output;

  @Parameters(
      paramLabel = "RECEIPT",
      description = "What a live push printed, or its file under .kiri/runs.")
  Path receiptFile;

  @Override
  public Integer call() {
    apply.validate();
    Project project = options.load(output.file);
    try (PlanFile receipt = ApplyOptions.read(
            receiptFile,
            "a run that was killed prints no receipt, but keeps one under .kiri/runs",
            options.console(),
            output.file);
        TargetSession session = target.open(
            receipt.scopeIn(project, target.name, apply.purpose(), true, false, Set.of()));
        Plan plan = Undo.plan(session, receipt)) {
      return apply.finish(plan, session.title(), project, output, ApplyOptions.consentFor(plan));
    }
  }
}
