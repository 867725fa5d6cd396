package dev.kiri.cli.command;

import static java.util.stream.Collectors.joining;

import dev.kiri.cli.report.ViolationReport;
import dev.kiri.cli.run.ExitCodes;
import dev.kiri.cli.run.OpenGraph;
import dev.kiri.contracts.UsageException;
import dev.kiri.graph.Estate;
import dev.kiri.graph.check.BlindSpots;
import dev.kiri.graph.check.CheckResult;
import dev.kiri.graph.check.Checks;
import dev.kiri.graph.check.Rule;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description =
        "Look for PII leaks, dropped classes, undeclared lineage and ungoverned tables. Exit code 1 on any finding, and 3 if a pull has yet to read what they need.",
    footer = {
      "%nChecks: pii-leak, class-drop, undeclared-lineage, unobserved-lineage,",
      "detected-pii, no-contract, unused-pii.",
      "%nExample:",
      "  kiri graph check --skip no-contract,unused-pii"
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin
  GraphOptions graph;

  @Mixin
  FormatOptions output;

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

  @Override
  public Integer call() {
    Set<Rule> rules = chosenRules();
    try (OpenGraph open = graph.open(output.file)) {
      Estate estate =
          declaredOnly ? open.source().loadDeclared() : open.source().load();
      BlindSpots blindSpots = new BlindSpots(estate, open.source().config());
      CheckResult result =
          Checks.run(estate, rules, declaredOnly ? rule -> Optional.empty() : blindSpots::of);
      ViolationReport report = new ViolationReport(estate.target(), declaredOnly, result);
      output.write(out -> report.writeText(output.palette(), out), report.toJson());
      report.summarise(graph.console());
      return ExitCodes.of(result.outcome(!only.isEmpty()));
    }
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
