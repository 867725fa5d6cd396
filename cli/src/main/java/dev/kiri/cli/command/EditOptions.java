package dev.kiri.cli.command;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.config.Project;
import dev.kiri.executor.adopt.WorkingTree;
import picocli.CommandLine.Option;

/** The options of a command that changes contract files. */
final class EditOptions {
  @Option(names = "--dry-run", description = "Print a diff, and change no file.")
  boolean dryRun;

  @Option(names = "--accept-risk", description = "Also make edits that lower a class or drop PII.")
  boolean acceptRisk;

  WorkingTree open(Project project, Console console) {
    return new WorkingTree(project, acceptRisk, dryRun ? console::printDiff : null);
  }
}
