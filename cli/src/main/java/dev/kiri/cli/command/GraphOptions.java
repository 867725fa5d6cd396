package dev.kiri.cli.command;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.config.Project;
import dev.kiri.graph.Estate;
import dev.kiri.graph.check.BlindSpots;
import dev.kiri.graph.check.Rule;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Chooses whose graph a look-up reads. */
sealed class GraphOptions permits RowOptions {
  @Mixin
  ProjectOptions project;

  @Mixin
  TargetOptions target;

  /** picocli gives a nested mixin this mixin's spec, which leads to no command. */
  @Spec(Spec.Target.MIXEE)
  void setCommand(CommandSpec command) {
    project.spec = command;
    target.spec = command;
  }

  Console console() {
    return project.console();
  }

  /**
   * Imports first if the contracts have changed. Refuses output files that could not be written.
   */
  OpenGraph open(@Nullable Path... outputs) {
    Project loaded = project.load(outputs);
    return OpenGraph.open(loaded, target.name, () -> project.openQuietly(loaded));
  }

  /** So that "none known" is not taken for "none". */
  void remarkOnUnobserved(OpenGraph open, Estate estate) {
    new BlindSpots(estate, open.source().config())
        .of(Rule.UNDECLARED_LINEAGE)
        .ifPresent(spot -> console().say("Observed flows may be lacking (" + spot.reason() + ")."));
  }
}
