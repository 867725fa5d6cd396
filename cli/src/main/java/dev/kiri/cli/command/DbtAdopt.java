package dev.kiri.cli.command;

import dev.kiri.catalog.OpenProject;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.adopt.AdoptScope;
import dev.kiri.executor.adopt.DbtAdoption;
import dev.kiri.executor.adopt.WorkingTree;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.targets.Targets;
import java.nio.file.Path;

/** {@code catalog adopt --dbt}, which asks the target nothing. */
record DbtAdopt(ProjectOptions options, TargetOptions target, EditOptions edit) {
  int run(Path manifest, AdoptScope filter, boolean update) {
    Project project = options.load();
    Console console = options.console();
    TargetConfig config = project.offlineTarget(target.name);
    try (OpenProject open = options.openQuietly(project)) {
      WorkingTree tree = edit.open(project, console);
      DbtAdoption.Result result = new DbtAdoption(
              TargetScope.of(project, config, TargetScope.Purpose.READ),
              Targets.providerOf(config).offlineDialect(),
              open.assets(),
              tree,
              console::warn)
          .run(manifest, console.show(manifest), filter, update);
      console.say(summary(result, update));
      if (result.heldBack() > 0 && !edit.acceptRisk) {
        console.say("To lower a class or drop PII, add --accept-risk.");
      }
      boolean changed = !tree.changedFiles().isEmpty();
      if (changed && !edit.dryRun) {
        console.say("Next: commit them, and see the plan with 'kiri catalog push'.");
      }
      return result.failed() + result.heldBack() > 0 || (changed && update && edit.dryRun)
          ? ExitCodes.DRIFT
          : ExitCodes.OK;
    }
  }

  private String summary(DbtAdoption.Result result, boolean update) {
    return "%s %s%s into %s; %s already described%s%s%s."
        .formatted(
            edit.dryRun ? "Would adopt" : "Adopted",
            Printable.count(result.tables(), "table"),
            result.sources() == 0 ? "" : " and " + Printable.count(result.sources(), "source"),
            options.console().show(result.folder()),
            result.described(),
            update
                ? ", %s %s"
                    .formatted(
                        Printable.count(result.updated(), "file"),
                        edit.dryRun ? "to update" : "updated")
                : "",
            result.heldBack() == 0
                ? ""
                : ", %s held back".formatted(Printable.count(result.heldBack(), "edit")),
            result.failed() == 0 ? "" : ", %s not adopted".formatted(result.failed()));
  }
}
