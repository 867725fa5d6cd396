package dev.kiri.sandbox.sequences;

import static dev.kiri.sandbox.sequences.BrokenRule.require;

import dev.kiri.sandbox.sequences.Command.Verb;

/** Nothing is weakened or lost without consent, and some things not even with it. */
final class ConsentRules {
  private ConsentRules() {}

  static void check(Outcome outcome) {
    for (Slot slot : outcome.changed()) {
      checkConsent(outcome, slot);
      checkOwnership(outcome, slot);
      if (!outcome.is(Verb.UNDO)) {
        checkPush(outcome, slot);
      }
    }
  }

  /** Whether the slot is on a table or column whose new name the catalog does not have yet. */
  static boolean awaitsRename(Declared declared, Snapshot live, Slot slot) {
    boolean ofTable = !declared.describesTable(slot.table());
    return !declared.describesObjectOf(slot)
        && declared.values.keySet().stream()
            .filter(wanted -> wanted.is(Slot.EXISTS) && !live.hasObjectOf(wanted))
            .anyMatch(missing -> ofTable
                ? missing.column().isEmpty() && sameId(missing.table(), slot.table())
                : missing.table().equals(slot.table()) && sameId(missing.column(), slot.column()));
  }

  private static boolean sameId(String one, String other) {
    return Sources.idOf(one).equals(Sources.idOf(other));
  }

  private static void checkConsent(Outcome outcome, Slot slot) {
    Outcome plan = outcome.is(Verb.APPLY) ? outcome.command().earlier() : null;
    if (outcome.command().acceptRisk() || (plan != null && plan.printed().flagsRisk(slot))) {
      return;
    }
    // A reviewer judged the change by the classes and the base of that day.
    Declared judged = plan == null ? outcome.declared() : plan.declared();
    require(
        new Harmless(judged, outcome.scope().base(), outcome.before())
            .covers(slot, outcome.before().get(slot), outcome.after().get(slot)),
        "only what is harmless is changed without consent",
        outcome.describe(slot));
    if (slot.is(Slot.MARK) && !outcome.is(Verb.UNDO)) {
      Outcome consenting = plan == null ? outcome : plan;
      require(
          !new Harmless(judged, null, outcome.atStart()).markExposesComment(slot.table())
              || consenting.printed().changes().stream()
                  .anyMatch(change -> change.risky()
                      && change.slot().is(Slot.COMMENT)
                      && change.slot().table().equals(slot.table())),
          "a first mark does not expose someone's comment without consent",
          slot);
    }
  }

  private static void checkOwnership(Outcome outcome, Slot slot) {
    Snapshot before = outcome.before();
    Snapshot after = outcome.after();
    String table = slot.table();
    boolean mayTakeOver = outcome.scope().takeOver()
        || (outcome.is(Verb.UNDO)
            && outcome.command().earlier().kept().text().contains(Snapshot.RIVAL_MARK));
    require(
        mayTakeOver || !Snapshot.RIVAL_MARK.equals(before.mark(table)),
        "another project's table is left alone",
        outcome.describe(slot));
    require(
        after.get(slot) != null || before.isKiris(slot) || slot.is(Slot.COMMENT),
        "kiri removes only what is kiri's",
        outcome.describe(slot));
    require(
        outcome.declared().manages(slot)
            && (outcome.scope().covers(slot) || isTiedToScope(outcome, slot)),
        "what a filter leaves out is not written",
        outcome.describe(slot));
    for (Slot held : after.values().keySet()) {
      if (slot.is(Slot.MARK) && after.get(slot) == null && held.table().equals(table)) {
        // An undo may put back a tag that stood there before the mark did.
        boolean putBack = outcome.is(Verb.UNDO)
            && outcome.command().earlier().kept().of(held).stream()
                .anyMatch(change -> after.holds(held, change.before()));
        // On Databricks lineage carries a mark of its own, by which a later prune finds it.
        boolean marksItself = held.isLineage() && after.sharedTags();
        require(!after.isKiris(held) || putBack || marksItself, "the mark is removed last", held);
      }
      if (slot.is(Slot.LEDGER) && held.isTag() && held.with(Slot.LEDGER).equals(slot)) {
        require(
            !after.isListed(held)
                || before.isListed(held)
                || !outcome.intent().of(held).isEmpty(),
            "kiri claims only the tags that it writes",
            held);
      }
    }
  }

  /**
   * On Databricks a column's lineage is part of its table's edges, and a source takes its edges
   * with it. The receipt must still list these.
   */
  private static boolean isTiedToScope(Outcome outcome, Slot slot) {
    Scope scope = outcome.scope();
    return slot.isLineage()
        && outcome.before().sharedTags()
        && !scope.noLineage()
        && (scope.table().equals(slot.table()) || outcome.prunesSourceOf(slot));
  }

  private static void checkPush(Outcome outcome, Slot slot) {
    Declared declared = outcome.declared();
    Snapshot after = outcome.after();
    require(
        !declared.sources.contracts().isEmpty(),
        "a project without contracts prunes nothing",
        outcome.describe(slot));
    require(
        outcome.scope().prune() || declared.describesObjectOf(slot) || slot.isLineage(),
        "only a prune touches what no contract describes",
        outcome.describe(slot));
    require(
        !slot.isTag() || !awaitsRename(declared, outcome.before(), slot),
        "the old name keeps its tags until the new one is built",
        outcome.describe(slot));
    require(
        slot.is(Slot.LEDGER)
            || after.holds(slot, declared.get(slot))
            || (after.get(slot) == null && outcome.intent().interrupts(slot)),
        "a push writes only what is declared",
        outcome.describe(slot));
    if (slot.isTag() && after.get(slot) != null) {
      require(after.isOurs(slot.table()), "the mark is written first", outcome.describe(slot));
      require(after.isKiris(slot), "a tag is listed no later than it is written", slot);
    }
  }
}
