package dev.kiri.cli.command;

import static java.util.stream.Collectors.joining;

import dev.kiri.cli.report.Json;
import dev.kiri.cli.report.JunitXml;
import dev.kiri.cli.report.Sarif;
import dev.kiri.cli.report.ViolationReport;
import dev.kiri.cli.run.CheckRun;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.text.Printable;
import dev.kiri.contracts.waivers.Waiver;
import dev.kiri.contracts.waivers.WaiverAppender;
import dev.kiri.contracts.waivers.WaiverFile;
import dev.kiri.executor.work.AtomicFiles;
import dev.kiri.graph.check.CheckResult;
import dev.kiri.graph.check.Rule;
import dev.kiri.planner.waiver.Waivers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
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
    name = "check",
    description =
        "Look for PII leaks, dropped classes, undeclared lineage, ungoverned tables and exposed columns. Exit code 1 on any finding that is not waived, and 3 if a pull has yet to read what they need.",
    footer = {
      "%nChecks: pii-leak, class-drop, undeclared-lineage, unobserved-lineage,",
      "detected-pii, no-contract, unused-pii, exposed.",
      "%nExamples:",
      "  kiri graph check --skip no-contract,unused-pii",
      "  kiri graph check --declared-only --changed-since origin/main --format sarif",
      "  kiri graph check --waive 'Known when we turned the check on'"
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin
  GraphOptions graph;

  @Mixin
  ReportOptions output;

  @Option(
      names = "--only",
      paramLabel = "CHECK",
      split = ",",
      description = "Run only these. Exit code 3 if the target cannot supply what one needs.")
  List<String> only = new ArrayList<>();

  @Option(names = "--skip", paramLabel = "CHECK", split = ",", description = "Leave these out.")
  List<String> skip = new ArrayList<>();

  @Option(
      names = "--declared-only",
      description = "Check the contracts alone, with pii-leak and class-drop. Needs no pull.")
  boolean declaredOnly;

  @Option(
      names = "--changed-since",
      paramLabel = "REF",
      description =
          "Only the findings that are new since the merge base with this Git revision, or in a contract that has changed.")
  @Nullable
  String changedSince;

  @Option(
      names = "--waive",
      paramLabel = "REASON",
      description = "Add what the checks now find to waivers.yml, with this reason.")
  @Nullable
  String waive;

  @Override
  public Integer call() {
    Set<Rule> rules = chosenRules();
    String reason = waive == null ? null : waive.replaceAll("^[\\h\\v]+|[\\h\\v]+$", "");
    if ("".equals(reason)) {
      throw new UsageException("--waive needs a reason, such as 'Known when we turned this on'");
    }
    try (OpenGraph open = graph.open(output.file)) {
      Project project = open.local().project();
      Waivers waivers = graph.project.waivers(project);
      CheckRun run = new CheckRun(open, rules, declaredOnly);
      if (changedSince != null) {
        run.narrowTo(changedSince, waivers);
      }
      if (reason != null) {
        add(run.waiversNeeded(waivers, reason), project.root());
        waivers = graph.project.waivers(project);
      }
      CheckResult result = run.under(waivers);
      ViolationReport report = new ViolationReport(
          open.source().target(), declaredOnly, changedSince, !only.isEmpty(), result);
      write(report, Sarif.prefixOf(project.root()));
      graph.project.warn(
          waivers.expired(rules.stream().map(Rule::label).collect(Collectors.toSet())));
      if (changedSince == null) {
        graph.project.warn(run.unused(waivers, result));
      }
      report.summarise(graph.console());
      return ExitCodes.of(result.outcome(!only.isEmpty()));
    }
  }

  /** Reads the file again, since the checks can take long enough for someone to edit it. */
  private void add(List<Waiver> needed, Path root) {
    byte[] present = WaiverFile.load(root);
    List<Waiver> added = ProjectOptions.waiversIn(present).lacking(needed);
    if (added.isEmpty()) {
      graph.console().say("There is nothing more to waive.");
      return;
    }
    String text = WaiverAppender.append(present, added);
    AtomicFiles.write(root.resolve(WaiverFile.NAME), out -> out.write(text));
    graph
        .console()
        .say("Added %s to %s.".formatted(Printable.count(added.size(), "waiver"), WaiverFile.NAME));
  }

  private void write(ViolationReport report, String filePrefix) {
    output.write(out -> {
      switch (output.format) {
        case TEXT -> report.writeText(output.palette(), out);
        case JSON -> Json.write(out, report.toJson());
        case MARKDOWN -> report.writeMarkdown(out);
        case JUNIT -> JunitXml.write(report.toReport(filePrefix), out);
        case SARIF -> Sarif.write(report.toReport(filePrefix), out);
      }
    });
  }

  private Set<Rule> chosenRules() {
    Set<Rule> rules = only.isEmpty() ? EnumSet.allOf(Rule.class) : rulesIn(only);
    rules.removeAll(rulesIn(skip));
    if (declaredOnly) {
      List<Rule> needPull =
          rules.stream().filter(rule -> !rule.worksFromContracts()).toList();
      if (!only.isEmpty() && !needPull.isEmpty()) {
        throw new UsageException(
            "%s needs the catalog; drop it from --only, or drop --declared-only"
                .formatted(needPull.get(0).label()));
      }
      rules.removeAll(needPull);
    }
    return rules;
  }

  private static Set<Rule> rulesIn(List<String> labels) {
    Set<Rule> rules = EnumSet.noneOf(Rule.class);
    for (String label : labels) {
      rules.add(Stream.of(Rule.values())
          .filter(rule -> rule.label().equalsIgnoreCase(label.strip()))
          .findFirst()
          .orElseThrow(() -> new UsageException("unknown check '%s'; use any of: %s"
              .formatted(
                  label, Stream.of(Rule.values()).map(Rule::label).collect(joining(", "))))));
    }
    return rules;
  }
}
