package dev.kiri.cli.command;

import dev.kiri.catalog.OpenProject;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.adopt.Adoption;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  @Mixin
  EditOptions edit;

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

  @Option(
      names = "--include",
      paramLabel = "KIND",
      split = ",",
      description = "Also catalogs, schemas, volumes or models. Repeatable.")
  List<String> include = new ArrayList<>();

  private Set<ObjectKind> includedKinds() {
    return include.stream()
        .map(typed -> Stream.of(
                ObjectKind.CATALOG,
                ObjectKind.SCHEMA,
                ObjectKind.TABLE,
                ObjectKind.VOLUME,
                ObjectKind.MODEL)
            .filter(kind -> Names.fold(typed.strip()).matches(kind.label() + "s?"))
            .findFirst()
            .orElseThrow(() -> new UsageException(
                "unknown --include '%s'; use any of: catalogs, schemas, volumes, models"
                    .formatted(typed))))
        .collect(Collectors.toSet());
  }

  @Override
  public Integer call() {
    Set<ObjectKind> kinds = includedKinds();
    Project project = options.load();
    Console console = options.console();
    try (TargetSession session = target.open(project, TargetScope.Purpose.READ);
        OpenProject open = options.openQuietly(project)) {
      Adoption.Result result = new Adoption(
              session, open.assets(), edit.open(project, console), console::warn)
          .run(catalog, schemas, kinds);
      result
          .otherMarks()
          .forEach(mark -> console.warn(
              "some tables are governed by %s; a push claims them only with --take-over %s"
                  .formatted(mark, mark)));
      console.say("Adopted %s%s into %s; %s already described%s."
          .formatted(
              Printable.count(result.objects(), kinds.isEmpty() ? "table" : "object"),
              result.sources() == 0 ? "" : " and " + Printable.count(result.sources(), "source"),
              console.show(result.folder()),
              result.alreadyDescribed(),
              result.failed() == 0 ? "" : ", %s not adopted".formatted(result.failed())));
      if (result.objects() > 0) {
        console.say("Next: commit them, and see the plan with 'kiri catalog push'.");
      }
      return ExitCodes.of(result.outcome());
    }
  }
}
