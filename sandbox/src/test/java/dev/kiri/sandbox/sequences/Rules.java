package dev.kiri.sandbox.sequences;

import static dev.kiri.sandbox.sequences.BrokenRule.require;

import dev.kiri.sandbox.sequences.Command.Verb;

/** Judges one command by every rule that bears on it. */
final class Rules {
  private Rules() {}

  static void check(Outcome outcome) {
    checkEnding(outcome);
    if (outcome.command().live()) {
      ConsentRules.check(outcome);
      ReceiptRules.check(outcome);
    } else {
      PlanRules.checkPlan(outcome);
    }
    switch (outcome.command().verb()) {
      case PUSH -> {
        if (outcome.scope().base() != null) {
          PlanRules.checkPullRequest(outcome);
        }
        if (outcome.exits(0)) {
          DriftRules.checkFinishedPush(outcome);
        }
      }
      case APPLY -> PlanRules.checkApply(outcome);
      case UNDO -> UndoRules.check(outcome);
      case VERIFY -> {
        if (outcome.exits(0)) {
          DriftRules.checkCleanVerify(outcome);
        }
      }
    }
  }

  /** The same command, run again straight after a kill, finishes the job. */
  static void checkResume(Outcome killed, Outcome resumed) {
    Records intent = killed.intent();
    if (intent.text().isEmpty() || (!resumed.exits(0) && lagHidesAnEdit(killed))) {
      return;
    }
    require(
        !resumed.exits(2) && !resumed.exits(4),
        "a killed run is not refused when it is run again",
        "exit code " + resumed.run().exitCode());
    for (Slot slot : intent.slots()) {
      require(
          !resumed.after().hasObjectOf(slot) || resumed.after().holds(slot, intent.lastAfter(slot)),
          "a killed run is finished when it is run again",
          intent.of(slot) + ", but it is " + resumed.after().get(slot));
    }
    for (RecordedChange change : intent.interim()) {
      Slot slot = change.slot();
      require(
          !intent.of(slot).isEmpty()
              || resumed.after().holds(slot, killed.before().get(slot)),
          "lineage that a killed run took away comes back",
          slot);
    }
  }

  /** The next run may be the first to see such an edit, and is right to stop for it. */
  private static boolean lagHidesAnEdit(Outcome run) {
    Snapshot live = run.before();
    return run.views() != null
        && live.differencesFrom(live.withTagsOf(run.views())).stream()
            .anyMatch(slot ->
                !slot.is(Slot.LEDGER) && !live.holds(slot, run.declared().get(slot)));
  }

  private static void checkEnding(Outcome outcome) {
    String err = outcome.run().err();
    require(
        !err.contains("\tat ") && !err.contains("java.lang."),
        "no exception is printed",
        err.lines().filter(line -> line.contains("java.lang.")).findFirst().orElse(""));
    if (!outcome.command().live() || outcome.exits(2) || outcome.exits(4)) {
      require(
          outcome.writes() == 0,
          "dry runs, refusals and usage errors write nothing",
          outcome.writes() + " writes");
    }
    require(
        !outcome.exits(3) || outcome.fault() == Fault.Kind.KILL,
        "a catalog that answers is not unknown",
        "exit code 3");
    require(
        !outcome.exits(0) || outcome.fault() != Fault.Kind.KILL,
        "a run that was cut off does not report success",
        "exit code 0");
    require(!outcome.exits(2) || mayBeMisuse(outcome), "valid input is taken", "exit code 2");
  }

  /** A file or a {@code --urn} can name a table that the run has no reason to visit. */
  private static boolean mayBeMisuse(Outcome outcome) {
    Outcome earlier = outcome.command().earlier();
    if (earlier != null) {
      return !outcome.hasSourcesOfEarlier()
          || (outcome.is(Verb.APPLY) && !earlier.before().equals(outcome.atStart()));
    }
    String table = outcome.scope().table();
    return !table.isEmpty()
        && (outcome.scope().base() != null || !outcome.declared().describesTable(table));
  }
}
