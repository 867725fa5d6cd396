package dev.kiri.sandbox.sequences;

import static dev.kiri.sandbox.sequences.BrokenRule.require;

import java.util.List;

/** The receipt explains every change, and says {@code applied} only where that is true. */
final class ReceiptRules {
  private ReceiptRules() {}

  static void check(Outcome outcome) {
    require(
        outcome.writes() == 0 || !outcome.intent().text().isEmpty(),
        "the receipt is on disk before the first write",
        outcome.writes() + " writes");
    Records receipt = outcome.printed().sent();
    for (Slot slot : outcome.changed()) {
      require(
          explains(outcome.intent(), outcome, slot),
          "the write-ahead receipt explains every change",
          outcome.describe(slot) + " against " + outcome.intent().of(slot));
      require(
          explains(receipt, outcome, slot),
          "the receipt explains every change",
          outcome.describe(slot) + " against " + receipt.of(slot));
    }
    receipt.slots().stream()
        .filter(outcome.after()::hasObjectOf)
        .forEach(slot -> checkApplied(outcome, receipt, slot));
    for (RecordedChange change : outcome.printed().changes()) {
      require(!change.deferred(), "a receipt holds nothing deferred", change);
      require(
          change.status().equals("applied") || !outcome.exits(0),
          "exit code 0 means that all was applied",
          change);
    }
    checkMovedValue(outcome);
  }

  private static boolean explains(Records receipt, Outcome outcome, Slot slot) {
    boolean knowsBefore = receipt.of(slot).isEmpty()
        ? receipt.interrupts(slot)
        : outcome.before().holds(slot, receipt.firstBefore(slot));
    return knowsBefore && receipt.canLeave(slot, outcome.after().get(slot));
  }

  private static void checkApplied(Outcome outcome, Records receipt, Slot slot) {
    List<RecordedChange> applied = receipt.of(slot).stream()
        .filter(change -> change.status().equals("applied"))
        .toList();
    if (applied.isEmpty()) {
      return;
    }
    RecordedChange last = applied.get(applied.size() - 1);
    boolean leftInterrupted =
        !outcome.exits(0) && outcome.after().get(slot) == null && receipt.interrupts(slot);
    require(
        outcome.after().holds(slot, last.after()) || leftInterrupted,
        "applied means that the value is now there",
        last + ", but it is " + outcome.after().get(slot));
    require(
        outcome.before().holds(slot, applied.get(0).before()) || didTheRunsWork(outcome, slot),
        "an applied change records what it replaced",
        applied.get(0) + ", but it was " + outcome.before().get(slot));
  }

  /** kiri cannot tell such an edit from its own write whose answer was lost. */
  private static boolean didTheRunsWork(Outcome outcome, Slot slot) {
    return slot.equals(outcome.edited())
        && outcome.before().holds(slot, outcome.intent().lastAfter(slot));
  }

  private static void checkMovedValue(Outcome outcome) {
    Slot moved = outcome.edited();
    if (moved == null
        || didTheRunsWork(outcome, moved)
        || outcome.before().holds(moved, outcome.intent().firstBefore(moved))) {
      return;
    }
    List<Slot> written = outcome.changed().stream()
        .filter(slot -> slot.table().equals(moved.table()))
        .toList();
    require(written.isEmpty(), "a table that moved is not written", moved + " moved; " + written);
    require(outcome.exits(1), "a run that finds a moved value exits with 1", moved);
  }
}
