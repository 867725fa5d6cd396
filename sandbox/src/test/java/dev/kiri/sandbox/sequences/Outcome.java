package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.fixture.Run;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * All that was seen of one command, for the rules to judge.
 *
 * @param atStart the catalog when the command began
 * @param before the same, with any edit that was made under the run
 * @param views the state whose tags {@code information_schema} shows; null unless it lags
 * @param fault the one that struck, if any did
 * @param printed the plan or the receipt
 * @param intent the write-ahead receipt
 */
record Outcome(
    int step,
    Command command,
    Declared declared,
    Snapshot atStart,
    Snapshot before,
    Snapshot after,
    @Nullable Snapshot views,
    Fault.Kind fault,
    @Nullable Slot edited,
    int writes,
    Run run,
    Records printed,
    Records intent) {
  Scope scope() {
    return command.scope();
  }

  boolean is(Command.Verb verb) {
    return command.verb() == verb;
  }

  boolean exits(int code) {
    return run.exitCode() == code;
  }

  SortedSet<Slot> changed() {
    return before.differencesFrom(after);
  }

  /** The plan or receipt that a later command gets. A killed run prints none. */
  Records kept() {
    return fault == Fault.Kind.KILL ? intent : printed;
  }

  /** Whether it ran on the same contracts and settings as the run that it builds on. */
  boolean hasSourcesOfEarlier() {
    return declared.sources.equals(command.earlier().declared.sources);
  }

  boolean prunesSourceOf(Slot edge) {
    return scope().prune()
        && !declared.sources.contracts().contains(Sources.FEED)
        && edge.is("lineage:" + declared.sources.urn(Sources.FEED));
  }

  String describe(Slot slot) {
    return "%s: %s -> %s".formatted(slot, before.get(slot), after.get(slot));
  }
}
