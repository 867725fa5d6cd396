package dev.kiri.cli.command;

import dev.kiri.cli.run.Planned;
import dev.kiri.cli.run.Push;
import dev.kiri.cli.run.Review;
import dev.kiri.cli.run.TargetSession;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.executor.plan.Undo;
import dev.kiri.planner.scope.ContractChanges;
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
    try (Review receipt = Review.open(receiptFile, options.console(), output.file)) {
      receipt.warnIfEmpty(
          options.console(),
          "a run that was killed prints no receipt, but keeps one under .kiri/runs");
      if (!receipt.file().isReceipt()) {
        throw new UsageException(
            "%s is a plan, which changed nothing; the receipts of live pushes are under .kiri/runs"
                .formatted(receipt.name()));
      }
      try (TargetSession remote = TargetSession.open(
          project,
          receipt.targetName(target.name),
          receipt.extend(new TargetSession.Choices(true, false, Set.of(), apply.mode())),
          target.diagnostics())) {
        receipt.requireSameTarget(remote);
        Undo undo = new Undo(
            remote.target(),
            remote.policy(),
            remote.placer(project),
            remote.exclusions(),
            receipt.file());
        receipt.requireNoneAmong(
            undo.outOfReach(), "the target excludes it or does not reach its catalog");
        try (Planned planned = Planned.collect(
            undo::planAfresh, plans -> undo.run(remote.config().concurrency(), plans))) {
          Push push = new Push(
              options.console(), project, remote, planned, ContractChanges.NONE, output.file);
          return apply.live ? push.apply(apply.acceptRisk) : push.dryRun(false, null);
        }
      }
    }
  }
}
