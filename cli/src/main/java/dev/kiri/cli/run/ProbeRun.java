package dev.kiri.cli.run;

import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.TableLookup;
import dev.kiri.cli.io.Console;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.targets.Targets;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.ExitDelay;
import dev.kiri.targets.probe.ProbeResult;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A probe that Ctrl-C ends only once the table is put back and the report is out. */
public record ProbeRun(
    Project project, TargetConfig config, Console console, Consumer<String> log) {
  /** Contracts are read only to complete a short name. */
  public ObjectId tableNamed(String typed, Supplier<OpenProject> opening) {
    return ObjectId.parseTable(typed).orElseGet(() -> {
      try (OpenProject local = opening.get()) {
        return new TableLookup(local, config.layout()).complete(typed);
      }
    });
  }

  /** Gives the exit code. */
  public int run(ObjectId table, Consumer<ProbeResult> report) {
    try (ExitDelay delay =
        new ExitDelay(() -> console.say("Interrupted: putting the table back before stopping."))) {
      console.say("Probing the table. This can take a few minutes.");
      ProbeResult result = new Targets(new Diagnostics(log, log))
          .probe(project, config, table, delay::isExitRequested);
      report.accept(result);
      if (!result.complete()) {
        return ExitCodes.UNKNOWN;
      }
      return result.hasFailure() ? ExitCodes.DRIFT : ExitCodes.OK;
    }
  }
}
