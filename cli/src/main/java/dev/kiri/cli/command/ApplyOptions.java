package dev.kiri.cli.command;

import dev.kiri.cli.run.TargetSession;
import dev.kiri.contracts.UsageException;
import picocli.CommandLine.Option;

/** Whether a plan is only printed, or sent. */
final class ApplyOptions {
  @Option(names = "--dry-run", description = "Print the plan and write nothing. The default.")
  boolean dryRun;

  @Option(names = "--no-dry-run", description = "Apply the plan and print the receipt.")
  boolean live;

  @Option(
      names = "--accept-risk",
      description =
          "Apply changes that loosen governance, overwrite what kiri did not write or transfer a table.")
  boolean acceptRisk;

  TargetSession.Mode mode() {
    return live ? TargetSession.Mode.WRITE : TargetSession.Mode.READ;
  }

  void validate() {
    if (dryRun && live) {
      throw new UsageException("give --dry-run or --no-dry-run, not both");
    }
  }
}
