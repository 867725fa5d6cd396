package dev.kiri.cli.run;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.io.Output;
import dev.kiri.cli.io.ProgressBar;
import dev.kiri.cli.report.PlanSummary;
import dev.kiri.cli.report.ReceiptSummary;
import dev.kiri.cli.report.RedactedPlans;
import dev.kiri.contracts.config.Project;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.plan.Applier;
import dev.kiri.executor.plan.ObjectReceipt;
import dev.kiri.executor.plan.PlanWriter;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.scope.ContractChanges;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints a plan, or applies it and prints the receipt. */
public record Push(
    Console console,
    Project project,
    TargetSession remote,
    Planned planned,
    ContractChanges contracts,
    @Nullable Path output) {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** The text names the options that --plan would replace; null if it cannot take this plan. */
  public int dryRun(boolean reviewed, @Nullable String replaced) {
    Output.write(console, output, eachPlanAs(remote.planWriter()::linesOf));
    summarise();
    if (remote.choices().offline()) {
      console.say(
          "This plan was made offline, as if every table existed and held nothing, so it cannot show what would be replaced or removed. It cannot be applied.");
    } else if (planned.tally().calls() + planned.tally().deferred() > 0) {
      String consent = planned.tally().riskyNow() > 0 && !reviewed ? " --accept-risk" : "";
      console.say("This was a dry run. To apply it, add --no-dry-run"
          + (output != null && replaced != null
              ? " --plan " + console.show(output) + " in place of " + replaced
              : consent)
          + ".");
    }
    return exitCode();
  }

  public int apply(boolean risksAccepted) {
    summarise();
    if (planned.tally().riskyNow() > 0 && !risksAccepted) {
      throw new RefusedException("the plan holds %s. Review the list above, then add --accept-risk"
          .formatted(Printable.count(planned.tally().riskyNow(), "risky change")));
    }
    if (planned.tally().calls() == 0) {
      Output.write(console, output, out -> {});
      warnOfDeferred();
      return exitCode();
    }
    Path receiptFile = recordIntent();
    console.noteWrites(receiptFile);
    Applier applier =
        new Applier(remote.target(), planned.afresh(), remote.config().concurrency());
    ReceiptSummary summary = new ReceiptSummary();
    try (Spool<ObjectId, String> receipts = Spool.ofText()) {
      try (ProgressBar progress = new ProgressBar(console, planned.tally().calls())) {
        applier.apply(planned.plans(), receipt -> {
          receipts.put(receipt.table(), remote.planWriter().linesOf(receipt));
          summary.add(receipt);
          progress.advance(receipt.outcomes().size());
        });
      }
      Output.Content content = out -> PlanWriter.write(receipts, out);
      Output.write(receiptFile, content);
      Output.write(console, output, content);
      summary.print(console.show(receiptFile), console);
    }
    warnOfDeferred();
    if (applier.lostAccess().isPresent()) {
      return ExitCodes.UNKNOWN;
    }
    return summary.allApplied() ? exitCode() : Math.max(exitCode(), ExitCodes.DRIFT);
  }

  /**
   * Puts every value about to be replaced on disk before the first call, so that a killed run
   * leaves a receipt too.
   */
  private Path recordIntent() {
    Path runs = OpenProject.stateFolder(project).resolve("runs");
    try {
      Files.createDirectories(runs);
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot create " + runs, failure);
    }
    Path file =
        runs.resolve(STAMP.format(Instant.now()) + "-" + ProcessHandle.current().pid() + ".ndjson");
    Output.write(
        file, eachPlanAs(plan -> remote.planWriter().linesOf(ObjectReceipt.beforeSending(plan))));
    return file;
  }

  private Output.Content eachPlanAs(Function<ObjectPlan, String> lines) {
    return out -> PlanWriter.write(planned.plans().mappedInParallel(lines), out);
  }

  private void warnOfDeferred() {
    if (planned.tally().deferred() > 0) {
      console.warn(
          "%s deferred, for what is listed as pending. Run this command again after the deployment"
              .formatted(Printable.count(planned.tally().deferred(), "change")));
    }
  }

  private void summarise() {
    new PlanSummary(console, RedactedPlans.of(planned.plans()), planned.tally(), contracts)
        .print(remote.title());
  }

  private int exitCode() {
    if (planned.tally().count(Finding.Kind.UNREADABLE) > 0) {
      return ExitCodes.UNKNOWN;
    }
    return planned.tally().blocked() > 0 ? ExitCodes.DRIFT : ExitCodes.OK;
  }
}
