package dev.kiri.sandbox.sequences;

import static dev.kiri.sandbox.sequences.BrokenRule.require;

/** Undo restores a receipt's values, and only those that still are what the run left. */
final class UndoRules {
  private UndoRules() {}

  static void check(Outcome outcome) {
    Outcome run = outcome.command().earlier();
    Records receipt = run.kept().sent();
    for (Slot slot : outcome.changed()) {
      boolean interrupted =
          outcome.after().get(slot) == null && outcome.intent().interrupts(slot);
      if (slot.is(Slot.LEDGER) || interrupted) {
        continue;
      }
      require(
          receipt.canLeave(slot, outcome.before().get(slot)),
          "undo leaves alone what has changed since",
          outcome.describe(slot));
      require(
          receipt.of(slot).isEmpty() || outcome.after().holds(slot, receipt.firstBefore(slot)),
          "undo writes only the receipt's earlier values",
          outcome.describe(slot));
    }
    boolean unhindered = outcome.command().live()
        && outcome.command().acceptRisk()
        && outcome.fault() == Fault.Kind.NONE
        && outcome.hasSourcesOfEarlier()
        && outcome.before().equals(run.after())
        && run.changed().stream()
            .noneMatch(slot -> Snapshot.RIVAL_MARK.equals(run.after().mark(slot.table())));
    if (unhindered) {
      checkRestored(run.before(), outcome.after(), receipt);
    }
  }

  private static void checkRestored(Snapshot wanted, Snapshot live, Records receipt) {
    for (Slot slot : wanted.differencesFrom(live)) {
      boolean ownerStays = slot.is(Slot.OWNER) && wanted.get(slot) == null;
      boolean markStays = slot.is(Slot.MARK)
          && wanted.get(slot) == null
          && wanted.values().keySet().stream()
              .anyMatch(held -> held.table().equals(slot.table()) && wanted.isKiris(held));
      boolean edgeStaysWhole = receipt.of(slot).stream().anyMatch(RecordedChange::halfWritten);
      require(
          ownerStays || markStays || edgeStaysWhole || slot.is(Slot.LEDGER),
          "an undo straight after a run restores the catalog",
          "%s is %s, and was %s".formatted(slot, live.get(slot), wanted.get(slot)));
    }
    for (Slot slot : wanted.values().keySet()) {
      require(
          wanted.isKiris(slot) == live.isKiris(slot),
          "undo gives each tag back to its owner",
          slot);
    }
  }
}
