package dev.kiri.sandbox.sequences;

import static dev.kiri.sandbox.sequences.BrokenRule.require;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The plan is the truth, and a pull request's holds only what the pull request changes. */
final class PlanRules {
  private PlanRules() {}

  /** For a dry run. */
  static void checkPlan(Outcome outcome) {
    Records plan = outcome.printed();
    Snapshot live = outcome.before();
    Harmless harmless = new Harmless(outcome.declared(), outcome.scope().base(), live);
    for (RecordedChange change : plan.changes()) {
      Slot slot = change.slot();
      if (live.hasObjectOf(slot)) {
        require(
            live.holds(slot, plan.firstBefore(slot))
                || (outcome.views() != null && slot.isTag())
                || change.deferred(),
            "a plan shows the values that are there",
            change + ", but it is " + live.get(slot));
      }
      if (live.hasObjectOf(slot) || (change.deferred() && change.after() != null)) {
        require(
            change.risky() || harmless.covers(slot, change.before(), change.after()),
            "a plan calls all but the harmless a risk",
            change);
      }
    }
  }

  /** For the plan or the receipt of a push with {@code --changed-since}. */
  static void checkPullRequest(Outcome outcome) {
    Declared base = outcome.scope().base();
    Declared head = outcome.declared();
    List<Slot> asked = Stream.concat(base.values.keySet().stream(), head.values.keySet().stream())
        .filter(slot -> head.differsFrom(base, slot))
        .toList();
    for (Slot slot : outcome.printed().slots()) {
      require(
          !outcome.before().hasObjectOf(slot)
              || (slot.isLineage() && slot.name().startsWith("kiri_"))
              || isAskedFor(slot, base, head)
              || asked.stream().anyMatch(other -> needs(other, slot, outcome.before())),
          "a pull request's plan holds only what it changes",
          outcome.printed().of(slot));
    }
    if (outcome.exits(0) && !outcome.command().live()) {
      head.values.keySet().stream()
          .filter(slot -> !slot.is(Slot.EXISTS) && head.get(slot) != null)
          .filter(slot -> head.differsFrom(base, slot) && outcome.scope().covers(slot))
          .filter(slot -> !outcome.before().hasObjectOf(slot))
          .forEach(slot -> require(
              outcome.printed().of(slot).stream().anyMatch(RecordedChange::deferred),
              "what is not built yet is in the plan, as deferred",
              slot));
    }
  }

  /** Dropping a table or column asks for the removal of all that kiri has put there. */
  private static boolean isAskedFor(Slot slot, Declared base, Declared head) {
    return head.differsFrom(base, slot)
        || (base.describesObjectOf(slot) && !head.describesObjectOf(slot))
        || (base.describesTable(slot.table()) && !head.describesTable(slot.table()));
  }

  /**
   * A change needs its table's mark and its object's ledger. An edge is made whole where there is
   * none, and takes its columns with it when it goes.
   */
  private static boolean needs(Slot asked, Slot other, Snapshot live) {
    return asked.table().equals(other.table())
        && (other.is(Slot.MARK)
            || (other.is(Slot.LEDGER) && asked.column().equals(other.column()))
            || (other.isLineage()
                && other.is(asked.field())
                && (asked.column().isEmpty()
                    || live.get(Slot.of(asked.table(), asked.field())) == null)));
  }

  /** For a push with {@code --plan}. */
  static void checkApply(Outcome outcome) {
    Outcome planning = outcome.command().earlier();
    Records plan = planning.printed();
    for (Slot slot : outcome.changed()) {
      // A ledger only follows the tags beside it, and other rules see that it does.
      if (slot.is(Slot.LEDGER)
          && plan.slots().stream()
              .anyMatch(tag -> tag.isTag() && tag.with(Slot.LEDGER).equals(slot))) {
        continue;
      }
      String before = outcome.before().get(slot);
      // An edge is deleted to be made again. A cut run leaves that gap, and the next one closes it.
      boolean opensGap = !outcome.exits(0)
          && outcome.after().get(slot) == null
          && outcome.intent().interrupts(slot);
      boolean closesGap = slot.isLineage()
          && before == null
          && outcome.after().sharedTags()
          && outcome.after().holds(slot, planning.before().get(slot))
          && plan.interrupts(slot);
      if (opensGap || closesGap) {
        continue;
      }
      // Nobody could know which owner, or which weaker tag, an object would be built with.
      boolean losesNothing = slot.is(Slot.OWNER)
          || (slot.isTag()
              && new Harmless(outcome.declared(), null, outcome.before())
                  .covers(slot, before, outcome.after().get(slot)));
      boolean startsAsReviewed = plan.of(slot).stream()
          .anyMatch(change ->
              Objects.equals(change.before(), before) || (change.deferred() && losesNothing));
      require(
          (startsAsReviewed || (slot.isLineage() && before == null && plan.interrupts(slot)))
              && plan.canLeave(slot, outcome.after().get(slot)),
          "a run with --plan makes only the plan's changes",
          outcome.describe(slot) + " against " + plan.of(slot));
    }
    if (!outcome.hasSourcesOfEarlier() || outcome.views() != null || planning.views() != null) {
      return;
    }
    require(
        !outcome.exits(4) || hasMoved(outcome, planning),
        "a plan is stale only if what it rests on has moved",
        plan.slots());
    if (outcome.exits(0)) {
      plan.slots().stream()
          .filter(slot -> outcome.after().canHold(slot) && !slot.is(Slot.LEDGER))
          .filter(slot -> plan.lastAfter(slot) != null || DriftRules.mustRemove(outcome, slot))
          .forEach(slot -> require(
              outcome.after().holds(slot, plan.lastAfter(slot)),
              "a run with --plan writes all that is built by then",
              plan.of(slot)));
    }
  }

  /** A pull request's plan rests on its own values, the tables' shapes and kiri's bookkeeping. */
  private static boolean hasMoved(Outcome outcome, Outcome planning) {
    List<Slot> planned = planning.printed().slots();
    return planning.before().differencesFrom(outcome.atStart()).stream()
        .anyMatch(slot -> planning.scope().base() == null
            || planned.contains(slot)
            || slot.is(Slot.EXISTS)
            || slot.is(Slot.MARK)
            || slot.is(Slot.LEDGER)
            || planned.contains(Slot.of(slot.table(), Slot.MARK)));
  }
}
