package dev.kiri.cli.command;

import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.git.GitHistory;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.report.AdoptReport;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.adopt.AdoptScope;
import dev.kiri.executor.adopt.AdoptUpdate;
import dev.kiri.executor.adopt.Adoption;
import dev.kiri.executor.adopt.WorkingTree;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.planner.RunOutcome;
import dev.kiri.planner.adopt.ContractUpdate;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "adopt",
    description =
        "Write a contract for each live table that has none, or update those that have one. Changes nothing in the catalog.",
    footer = {
      "%nExamples:",
      "  kiri catalog adopt --catalog prod --schema sales",
      "  kiri catalog adopt --update --dry-run",
      "  kiri catalog adopt --dbt target/manifest.json"
    })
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
      description = "The catalog to read. With --update or --dbt it is optional.")
  @Nullable
  String catalog;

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

  @Option(
      names = "--table",
      paramLabel = "PATTERN",
      split = ",",
      description = "Only tables with such a name, as in 'dim_*' or 'sales.order*'. Repeatable.")
  List<String> tables = new ArrayList<>();

  @Option(
      names = "--lineage",
      description = "Also declare the lineage that the catalog has observed.")
  boolean lineage;

  @Option(
      names = "--update",
      description = "Bring edits made in the catalog into the contracts that exist.")
  boolean update;

  @Option(
      names = "--tag",
      paramLabel = "KEY",
      split = ",",
      description = "With --update, also take other teams' tags with this key. Repeatable.")
  List<String> tags = new ArrayList<>();

  @Option(
      names = "--dbt",
      paramLabel = "FILE",
      description = "Read this dbt manifest, and not a catalog. Needs no network.")
  @Nullable
  Path dbt;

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
    AdoptScope scope = new AdoptScope(catalog, schemas, tables, lineage);
    if (dbt != null && !(include.isEmpty() && tags.isEmpty())) {
      throw new UsageException("--include and --tag read a catalog, and do not go with --dbt");
    }
    if (dbt != null) {
      return new DbtAdopt(options, target, edit).run(dbt, scope, update);
    }
    Set<ObjectKind> kinds = includedKinds();
    if (!update && catalog == null) {
      throw new UsageException(
          "name the catalog to adopt with --catalog or a manifest with --dbt, or pass --update to update the contracts that exist");
    }
    if (!update && !tags.isEmpty()) {
      throw new UsageException("--tag needs --update; without it, adopt takes every tag");
    }
    Project project = options.load();
    TargetScope reading =
        TargetScope.of(project, project.target(target.name), TargetScope.Purpose.READ);
    try (TargetSession session =
            target.open(update ? reading.waiving(options.waivers(project)) : reading);
        OpenProject open = options.openQuietly(project)) {
      WorkingTree tree = edit.open(project, options.console());
      return ExitCodes.of(
          update ? update(session, open, tree, scope) : adopt(session, open, tree, scope, kinds));
    }
  }

  private RunOutcome adopt(
      TargetSession session,
      OpenProject open,
      WorkingTree tree,
      AdoptScope scope,
      Set<ObjectKind> kinds) {
    Console console = options.console();
    Adoption.Result result = new Adoption(
            session, open.assets(), tree, Clock.systemUTC(), console::warn)
        .run(scope, kinds);
    AdoptReport.print(result, kinds.isEmpty() ? "table" : "object", edit.dryRun, console);
    return result.outcome();
  }

  private RunOutcome update(
      TargetSession session, OpenProject open, WorkingTree tree, AdoptScope scope) {
    Console console = options.console();
    try (GitHistory history = new GitHistory(open.project())) {
      AdoptUpdate.Result result = new AdoptUpdate(
              session,
              open.assets(),
              tree,
              new ContractUpdate.Wishes(Set.copyOf(tags), edit.acceptRisk),
              history::open,
              Clock.systemUTC(),
              console::warn)
          .run(scope);
      int files = tree.changedFiles().size();
      AdoptReport.print(result, files, edit.dryRun, console);
      return result.outcome().and(edit.dryRun && files > 0 ? RunOutcome.FAILED : RunOutcome.PASSED);
    }
  }
}
