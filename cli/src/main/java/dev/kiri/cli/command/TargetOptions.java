package dev.kiri.cli.command;

import dev.kiri.cli.run.Remote;
import dev.kiri.contracts.config.Project;
import java.util.function.Consumer;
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

  Remote open(Project project) {
    return Remote.open(project, name, log());
  }

  Consumer<String> log() {
    return RootCommand.of(spec).verbose() ? RootCommand.console(spec)::say : line -> {};
  }
}
