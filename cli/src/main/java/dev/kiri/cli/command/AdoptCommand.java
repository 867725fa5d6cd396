package dev.kiri.cli.command;

import dev.kiri.cli.run.Adoption;
import dev.kiri.cli.run.OpenProject;
import dev.kiri.cli.run.TargetSession;
import dev.kiri.contracts.config.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "adopt",
    description =
        "Write a contract for each live table that has none. Changes nothing in the catalog.",
    footer = {"%nExample:", "  kiri catalog adopt --catalog prod --schema sales"})
final class AdoptCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions options;

  @Mixin
  TargetOptions target;

  @Option(
      names = "--catalog",
      paramLabel = "NAME",
      required = true,
      description = "The catalog to read.")
  String catalog = "";

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      split = ",",
      description = "Only this schema. Repeatable.")
  List<String> schemas = new ArrayList<>();

  @Override
  public Integer call() {
    Project project = options.load();
    try (TargetSession remote = target.open(project, TargetSession.Choices.DEFAULT);
        OpenProject workspace =
            OpenProject.open(project, options.database, false, options.console())) {
      return new Adoption(options.console(), workspace, remote).run(catalog, schemas);
    }
  }
}
