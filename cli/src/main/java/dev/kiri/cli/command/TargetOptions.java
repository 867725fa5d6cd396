package dev.kiri.cli.command;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.config.Project;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.targets.Targets;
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

  /** Fails on a bad target before any contract is read. */
  TargetSession open(TargetScope scope) {
    return new Targets(diagnostics()).open(scope);
  }

  TargetSession open(Project project, TargetScope.Purpose purpose) {
    return open(TargetScope.of(project, project.target(name), purpose));
  }

  Diagnostics diagnostics() {
    Console console = RootCommand.console(spec);
    return new Diagnostics(
        RootCommand.of(spec).verbose() ? console::say : line -> {}, console::warn);
  }
}
