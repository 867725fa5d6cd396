package dev.kiri.cli.report;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.plan.ObjectReceipt;
import dev.kiri.executor.plan.Plan;
import dev.kiri.executor.plan.Receipt;
import dev.kiri.executor.plan.RefusedException;
import dev.kiri.planner.Change;
import java.nio.file.Path;
import java.util.Map;

/** Tells a person what a push or undo did, or why it was refused. */
public final class PushReport {
  private PushReport() {}

  public static void printReceipt(Plan plan, Receipt receipt, Path file, Console console) {
    receipt.errors().entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEach(error -> console.error(error.getValue().label() + ": " + error.getKey()));
    long failed = receipt.count(ObjectReceipt.Status.FAILED);
    long skipped = receipt.count(ObjectReceipt.Status.SKIPPED);
    if (plan.counts().calls() > 0) {
      console.say("Applied %s%s. Receipt: %s"
          .formatted(
              Printable.count(receipt.count(ObjectReceipt.Status.APPLIED), "call"),
              failed + skipped == 0
                  ? ""
                  : "; %s failed and %s skipped. Once the cause is mended, run the command again"
                      .formatted(failed, skipped),
              console.show(file)));
    }
    if (plan.counts().deferred() > 0) {
      console.warn(
          "%s deferred, for what is listed as pending. Run this command again after the deployment"
              .formatted(Printable.count(plan.counts().deferred(), "change")));
    }
  }

  public static void printRefusal(RefusedException refused, Console console) {
    if (!refused.unreviewed().isEmpty()) {
      console.say("Moved since the plan was made:");
    }
    for (RefusedException.Unreviewed moved : refused.unreviewed()) {
      Change change = moved.change();
      Change old = moved.reviewed();
      console.say("  %s: now %s%s, %s"
          .formatted(
              ChangeText.subject(moved.id(), change.key()),
              ChangeText.transition(change),
              change.risk() == null ? "" : " (" + change.risk().label() + ")",
              old == null ? "not in the plan" : "reviewed as " + ChangeText.transition(old)));
    }
    console.error("refused, and nothing was written: " + refused.getMessage()
        + (refused.wantsConsent() ? ". Review the list above, then add --accept-risk" : ""));
  }
}
