package dev.kiri.cli.command;

import static java.util.stream.Collectors.joining;

import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.TableLookup;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.report.DoctorReport;
import dev.kiri.cli.report.ProbeReport;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.doctor.Doctor;
import dev.kiri.executor.live.Check;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.targets.Targets;
import dev.kiri.targets.http.Diagnostics;
import dev.kiri.targets.http.ExitDelay;
import dev.kiri.targets.probe.ProbeResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description =
        "Check each target's settings, credentials and privileges, and say what to grant. Writes nothing without --probe.",
    footer = {
      "%nExamples:",
      "  kiri doctor --target prod",
      "  kiri doctor --probe main.scratch.sample"
    })
final class DoctorCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions options;

  @Mixin
  TargetOptions target;

  @Mixin
  FormatOptions output;

  @Option(
      names = "--probe",
      paramLabel = "TABLE",
      description =
          "Instead, write, read back and remove each kind of annotation on this scratch table or view. The report names no host, table or user.")
  @Nullable
  String probed;

  @Override
  public Integer call() {
    Project project = options.load(output.file);
    return probed == null ? examineTargets(project) : probe(project, probed);
  }

  /** Ctrl-C ends a probe only once the table is put back and the report is out. */
  private int probe(Project project, String typed) {
    TargetConfig config = project.target(target.name);
    // Contracts are read only to complete a short name.
    ObjectId table = ObjectId.parseTable(typed).orElseGet(() -> {
      try (OpenProject local = options.openQuietly(project)) {
        return new TableLookup(local, config.layout()).complete(typed);
      }
    });
    Console console = options.console();
    Consumer<String> log = target.diagnostics().log();
    try (ExitDelay delay =
        new ExitDelay(() -> console.say("Interrupted: putting the table back before stopping."))) {
      console.say("Probing the table. This can take a few minutes.");
      ProbeResult result = new Targets(new Diagnostics(log, log))
          .probe(project, config, table, delay::isExitRequested);
      ProbeReport report =
          ProbeReport.of(RootCommand.Version.number(), config.type().label(), result);
      output.write(out -> report.writeText(output.palette(), out), report);
      if (!result.complete()) {
        return ExitCodes.UNKNOWN;
      }
      return result.hasFailure() ? ExitCodes.DRIFT : ExitCodes.OK;
    }
  }

  private int examineTargets(Project project) {
    List<DoctorReport> reports = new ArrayList<>();
    try (OpenProject local = options.open(project)) {
      for (String name : targetNames(project)) {
        Supplier<TargetSession> opening = () ->
            target.open(TargetScope.of(project, project.target(name), TargetScope.Purpose.READ));
        reports.add(new DoctorReport(name, Doctor.examine(opening, local.assets())));
      }
    }
    String text =
        reports.stream().map(report -> report.toText(output.palette())).collect(joining());
    output.write(out -> out.write(text), reports);
    return switch (reports.stream()
        .flatMap(report -> report.checks().stream())
        .map(Check::status)
        .max(Comparator.naturalOrder())
        .orElseThrow()) {
      case OK, NOTE -> ExitCodes.OK;
      case LACKING -> ExitCodes.DRIFT;
      case BAD_CONFIG -> ExitCodes.BAD_INPUT;
      case NO_ACCESS -> ExitCodes.UNKNOWN;
    };
  }

  private List<String> targetNames(Project project) {
    if (target.name != null) {
      return List.of(target.name);
    }
    return project.targetNames().isEmpty()
        ? List.of(project.target(null).name())
        : project.targetNames();
  }
}
