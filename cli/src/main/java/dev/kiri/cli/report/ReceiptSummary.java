package dev.kiri.cli.report;

import dev.kiri.cli.io.Console;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.plan.ObjectReceipt;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** How a live push went, for a person. Thread-safe. */
public final class ReceiptSummary {
  private final Map<ObjectReceipt.Status, Long> counts = new EnumMap<>(ObjectReceipt.Status.class);

  /** Each error, and the first table by name that met it. */
  private final Map<String, ObjectId> errors = new TreeMap<>();

  public synchronized void add(ObjectReceipt receipt) {
    for (ObjectReceipt.Outcome outcome : receipt.outcomes()) {
      counts.merge(outcome.status(), 1L, Long::sum);
      if (outcome.error() != null) {
        errors.merge(
            outcome.error(), receipt.table(), BinaryOperator.minBy(Comparator.naturalOrder()));
      }
    }
  }

  public synchronized boolean allApplied() {
    return count(ObjectReceipt.Status.FAILED) + count(ObjectReceipt.Status.SKIPPED) == 0;
  }

  public synchronized void print(String receiptFile, Console console) {
    errors.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEach(error -> console.error(error.getValue() + ": " + error.getKey()));
    String rest = allApplied()
        ? ""
        : "; %s failed and %s skipped. Once the cause is mended, run the command again"
            .formatted(count(ObjectReceipt.Status.FAILED), count(ObjectReceipt.Status.SKIPPED));
    console.say("Applied %s%s. Receipt: %s"
        .formatted(
            Printable.count(count(ObjectReceipt.Status.APPLIED), "call"), rest, receiptFile));
  }

  private long count(ObjectReceipt.Status status) {
    return counts.getOrDefault(status, 0L);
  }
}
