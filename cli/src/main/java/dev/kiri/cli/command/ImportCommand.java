package dev.kiri.cli.command;

import dev.kiri.catalog.ImportReport;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.io.Printable;
import dev.kiri.cli.report.ProblemText;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.Workspace;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "import",
    description = "Check the contracts and read them into the local catalog. Needs no network.",
    footer = {"%nExample:", "  kiri catalog import --strict"})
final class ImportCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions project;

  @Option(names = "--strict", description = "Fail on warnings too.")
  boolean strict;

  @Override
  public Integer call() {
    Console console = project.console();
    try (Workspace workspace = Workspace.open(project.load(), project.database, strict)) {
      ImportReport report = workspace.imported();
      ProblemText.print(report.problems(), console);
      console.say("Imported %s: %s read, %s unchanged, %s forgotten."
          .formatted(
              Printable.count(workspace.assets().count(), "asset"),
              Printable.count(report.read(), "file"),
              report.unchanged(),
              report.forgotten()));
      return ExitCodes.OK;
    }
  }
}
