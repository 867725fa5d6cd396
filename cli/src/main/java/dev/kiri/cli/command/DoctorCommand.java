package dev.kiri.cli.command;

import dev.kiri.cli.report.DoctorReport;
import dev.kiri.cli.report.ProbeReport;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenProject;
import dev.kiri.cli.run.ProbeRun;
import dev.kiri.cli.run.TargetSession;
import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.Check;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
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
  OutputOptions output;

  @Mixin
  FormatOptions format;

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

  private int probe(Project project, String table) {
    TargetConfig config = project.target(target.name);
    ProbeRun run =
        new ProbeRun(project, config, options.console(), target.diagnostics().log());
    return run.run(
        run.tableNamed(
            table, () -> OpenProject.open(project, options.database, false, options.console())),
        result -> {
          ProbeReport report = new ProbeReport(RootCommand.Version.number(), config.type(), result);
          output.write(format.choose(
              out -> report.writeText(output.palette(), out),
              json -> json.writeTree(report.toJson())));
        });
  }

  private int examineTargets(Project project) {
    Map<String, List<Check>> byTarget = new LinkedHashMap<>();
    try (OpenProject workspace = options.open(project)) {
      for (String name : targetNames(project)) {
        byTarget.put(name, examine(workspace, name));
      }
    }
    output.write(format.choose(
        out -> DoctorReport.writeText(byTarget, output.palette(), out),
        json -> json.writeTree(DoctorReport.toJson(byTarget))));
    return switch (byTarget.values().stream()
        .flatMap(List::stream)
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

  private List<Check> examine(OpenProject workspace, String name) {
    List<Check> checks = new ArrayList<>();
    try (TargetSession remote = TargetSession.open(
        workspace.project(), name, TargetSession.Choices.DEFAULT, target.diagnostics())) {
      checks.add(Check.of(
          "config",
          Check.Status.OK,
          "%s, marking tables as %s"
              .formatted(remote.target().host(), remote.policy().mark())));
      Selection selection = remote.select(workspace, Filter.NONE);
      Map<ObjectId, String> principals = new HashMap<>();
      List<ObjectId> tables = withoutUnbuiltDrafts(selection, remote.target(), checks);
      tables.forEach(
          table -> Optional.ofNullable(selection.subject(table).asset().principal())
              .ifPresent(principal -> principals.put(table, principal.value())));
      remote.target().examine(tables, principals, checks::add);
    } catch (InvalidInputException invalid) {
      invalid
          .problems()
          .forEach(problem -> checks.add(Check.of(
              "config",
              Check.Status.BAD_CONFIG,
              "%s: %s; %s".formatted(problem.at(), problem.cause(), problem.fix()))));
    } catch (UsageException invalid) {
      checks.add(Check.of("config", Check.Status.BAD_CONFIG, String.valueOf(invalid.getMessage())));
    } catch (TargetException failure) {
      checks.add(Check.of("access", Check.Status.NO_ACCESS, failure.line()));
    }
    return checks;
  }

  /** A draft's table need not exist yet, and so neither need its schema. */
  private static List<ObjectId> withoutUnbuiltDrafts(
      Selection selection, Target target, List<Check> checks) {
    Map<String, List<String>> schemas = new HashMap<>();
    Function<String, List<String>> visible = catalog ->
        TargetException.unlessForbidden(() -> target.schemas(catalog), refusal -> List.of());
    Map<Boolean, List<ObjectId>> byAbsence = selection.tables().stream()
        .collect(Collectors.partitioningBy(table ->
            selection.subject(table).asset().header().status() == AssetHeader.Status.PLANNED
                && !schemas.computeIfAbsent(table.catalog(), visible).contains(table.schema())));
    String absent = byAbsence.getOrDefault(true, List.of()).stream()
        .map(table -> table.catalog() + "." + table.schema())
        .distinct()
        .sorted()
        .collect(Collectors.joining(", "));
    if (!absent.isEmpty()) {
      checks.add(Check.of(
          "drafts",
          Check.Status.NOTE,
          "not checked, since their schemas are absent or hidden: " + absent));
    }
    return byAbsence.getOrDefault(false, List.of());
  }
}
