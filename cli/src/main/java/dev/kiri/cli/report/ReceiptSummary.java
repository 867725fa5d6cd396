package dev.kiri.cli.report;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.TableReceipt;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** How a live push went, for a person. */
public final class ReceiptSummary {
  private ReceiptSummary() {}

  /** Returns whether every call was applied. */
  public static boolean print(
      Iterable<TableReceipt> receipts, String receiptFile, Console console) {
    Map<TableReceipt.Status, Long> counts = new EnumMap<>(TableReceipt.Status.class);
    Set<String> errors = new HashSet<>();
    for (TableReceipt receipt : receipts) {
      for (TableReceipt.Outcome outcome : receipt.outcomes()) {
        counts.merge(outcome.status(), 1L, Long::sum);
        if (outcome.error() != null && errors.add(outcome.error())) {
          console.error(receipt.table() + ": " + outcome.error());
        }
      }
    }
    String applied = Printable.count(counts.getOrDefault(TableReceipt.Status.APPLIED, 0L), "call");
    long failed = counts.getOrDefault(TableReceipt.Status.FAILED, 0L);
    long skipped = counts.getOrDefault(TableReceipt.Status.SKIPPED, 0L);
    String rest = failed + skipped == 0
        ? ""
        : "; %s failed and %s skipped. Once the cause is mended, run the command again"
            .formatted(failed, skipped);
    console.say("Applied %s%s. Receipt: %s".formatted(applied, rest, receiptFile));
    return rest.isEmpty();
  }
}
