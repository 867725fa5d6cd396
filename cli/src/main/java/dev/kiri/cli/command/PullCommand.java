package dev.kiri.cli.command;

import dev.kiri.catalog.Database;
import dev.kiri.catalog.ObservationBuffer;
import dev.kiri.catalog.OpenProject;
import dev.kiri.catalog.StoredObservations;
import dev.kiri.cli.io.Console;
import dev.kiri.cli.io.Output;
import dev.kiri.cli.report.Json;
import dev.kiri.cli.report.PullRecords;
import dev.kiri.cli.report.PullReport;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Placer;
import dev.kiri.executor.live.PullScope;
import dev.kiri.executor.pull.Pull;
import dev.kiri.executor.pull.PullResult;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.executor.scope.TargetSession;
import dev.kiri.executor.work.AtomicFiles;
import dev.kiri.planner.SystemTags;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.scope.Exclusions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "pull",
    description =
        "Read the live catalog into the local graph. Changes no contract, and nothing in the catalog.",
    footer = {"%nExample:", "  kiri catalog pull --catalog prod --since 90d --output prod.ndjson"})
final class PullCommand implements Callable<Integer> {
  @Mixin
  ProjectOptions options;

  @Mixin
  TargetOptions target;

  @Option(
      names = "--catalog",
      paramLabel = "NAME",
      split = ",",
      description = "Repeatable. Default: those that the target reaches.")
  List<String> catalogs = new ArrayList<>();

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      split = ",",
      description = "Only this schema or namespace. Repeatable.")
  List<String> schemas = new ArrayList<>();

  @Option(
      names = "--no-tables",
      description = "Leave out tables, with keys, tag assignments, lineage, usage and access.")
  boolean noTables;

  @Option(names = "--no-models", description = "Leave out registered models.")
  boolean noModels;

  @Option(
      names = "--no-tags",
      description = "Leave out tag assignments and governed tag definitions.")
  boolean noTags;

  @Option(names = "--no-access", description = "Leave out grants, groups and access policies.")
  boolean noAccess;

  @Option(
      names = "--include-system-tags",
      description = "Keep the governed tag definitions that the platform makes itself.")
  boolean includeSystemTags;

  @Option(
      names = "--system-prefix",
      paramLabel = "PREFIX",
      split = ",",
      description = "What those start with, in place of system., class., ai. and sap. Repeatable.")
  List<String> systemPrefixes = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description =
          "The start of observed lineage and usage: a date, or days such as 30d (the default).")
  String since = "30d";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Also write what was read to this file, as NDJSON.")
  @Nullable
  Path output;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "json also prints the summary on stdout. Default: text, on stderr only.")
  FormatOptions.Format format = FormatOptions.Format.TEXT;

  @Override
  public Integer call() throws IOException {
    Console console = options.console();
    Project project = options.load(output);
    TargetConfig config = project.target(target.name);
    PullScope scope = new PullScope(
        catalogs,
        new Placer(config.layout(), Map.of())::reaches,
        schemas,
        // Whoever names a catalog or schema may want upstream tables, which no wrapper holds.
        catalogs.isEmpty() && schemas.isEmpty()
            ? Exclusions.of(config)
            : new Exclusions(config.exclude()),
        kinds(),
        hiddenTags(),
        firstDay());
    try (TargetSession session = target.open(project, TargetScope.Purpose.PULL);
        Database database = OpenProject.openDatabase(project, options.database, console::say);
        ObservationBuffer store =
            new ObservationBuffer(database, config, session.target().host())) {
      PullResult pull = Pull.run(session, scope, store, Clock.systemUTC());
      if (output != null) {
        StoredObservations stored = new StoredObservations(database, config.name());
        AtomicFiles.write(output, out -> PullRecords.write(pull, stored, out));
      }
      PullReport report = PullReport.of(config.name(), pull);
      if (format == FormatOptions.Format.JSON) {
        Output.write(console, null, out -> Json.write(out, report));
      }
      report.print(session.target().host(), console);
      return ExitCodes.of(pull.outcome());
    }
  }

  private Set<ObservationKind> kinds() {
    Set<ObservationKind> kinds = EnumSet.allOf(ObservationKind.class);
    if (noTables) {
      kinds.removeAll(Set.of(
          ObservationKind.TABLES,
          ObservationKind.KEYS,
          ObservationKind.LINEAGE,
          ObservationKind.USAGE,
          ObservationKind.TAGS));
    }
    if (noAccess || noTables) {
      kinds.removeAll(ObservationKind.ACCESS);
    }
    if (noModels) {
      kinds.removeAll(Set.of(ObservationKind.MODELS, ObservationKind.MODEL_TAGS));
    }
    if (noTags) {
      kinds.removeAll(Set.of(ObservationKind.TAGS, ObservationKind.TAG_POLICIES));
    }
    return kinds;
  }

  private SystemTags hiddenTags() {
    if (includeSystemTags) {
      return new SystemTags(List.of());
    }
    return systemPrefixes.isEmpty()
        ? SystemTags.DEFAULT
        : new SystemTags(
            systemPrefixes.stream().filter(prefix -> !prefix.isEmpty()).toList());
  }

  private LocalDate firstDay() {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    try {
      LocalDate day = since.matches("[0-9]{1,4}d?") && !since.matches("20[0-9]{2}")
          ? today.minusDays(Long.parseLong(since.replace("d", "")))
          : LocalDate.parse(since);
      if (day.isAfter(today)) {
        throw new UsageException("--since %s lies in the future".formatted(since));
      }
      return day;
    } catch (DateTimeParseException neither) {
      throw new UsageException("--since takes days such as 30d, or a date such as %s, not '%s'"
          .formatted(today.withDayOfMonth(1), since));
    }
  }
}
