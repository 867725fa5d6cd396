package dev.kiri.cli.command;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.run.TargetSession;
import dev.kiri.contracts.config.Project;
import dev.kiri.targets.http.Diagnostics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Chooses the live catalog. */
final class TargetOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = {"-t", "--target"},
      paramLabel = "NAME",
      description = "A target in kiri.yml. Default: its default_target.")
  @Nullable
  String name;

  TargetSession open(Project project, TargetSession.Choices choices) {
    return TargetSession.open(project, name, choices, diagnostics());
  }

  Diagnostics diagnostics() {
    Console console = RootCommand.console(spec);
    return new Diagnostics(
        RootCommand.of(spec).verbose() ? console::say : line -> {}, console::warn);
  }
}
