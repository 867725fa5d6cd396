package dev.kiri.sandbox.sequences;

import static dev.kiri.sandbox.sequences.BrokenRule.require;

import dev.kiri.sandbox.sequences.Command.Verb;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A clean verify is true, and so is a push or a plan that ends with exit code 0. */
final class DriftRules {
  private DriftRules() {}

  static void checkCleanVerify(Outcome outcome) {
    Set<Slot> drift = visibleDrift(outcome, outcome.before());
    Declared base = outcome.scope().base();
    // What arrives with a pull request is reported as pending, which is no drift.
    drift.removeIf(slot ->
        base != null && !base.describesObjectOf(slot) && !outcome.before().hasObjectOf(slot));
    require(drift.isEmpty(), "a clean verify is true", drift);
  }

  static void checkFinishedPush(Outcome outcome) {
    boolean live = outcome.command().live();
    Snapshot end =
        live ? outcome.after() : outcome.before().after(outcome.printed().changes());
    Set<Slot> drift = visibleDrift(outcome, end);
    drift.retainAll(visibleDrift(outcome, outcome.before()));
    drift.removeIf(slot -> slot.is(Slot.EXISTS)
        || !outcome.before().canHold(slot)
        || (!outcome.declared().values.containsKey(slot) && !mustRemove(outcome, slot)));
    require(
        drift.isEmpty(),
        live ? "a push that exits with 0 leaves no drift" : "a plan mends all drift in its scope",
        drift);
  }

  /** Whether a push has no excuse to leave a value of kiri's that is not declared. */
  static boolean mustRemove(Outcome outcome, Slot slot) {
    Declared declared = outcome.declared();
    if (declared.describesObjectOf(slot)) {
      return true;
    }
    boolean mayBeRenamed =
        declared.values.keySet().stream().anyMatch(wanted -> !outcome.before().hasObjectOf(wanted));
    // The mark goes last, so it stays while lineage may be hidden.
    Slot edge = slot.with("lineage:");
    boolean markStays =
        slot.is(Slot.MARK) && !(declared.manages(edge) && outcome.scope().covers(edge));
    return outcome.scope().prune() && !mayBeRenamed && !markStays;
  }

  /**
   * Lag excuses only a difference that the views do not show yet, and not even that with
   * {@code --urn}, which reads the tags API.
   */
  private static Set<Slot> visibleDrift(Outcome outcome, Snapshot live) {
    Set<Slot> drift = drift(outcome, live);
    boolean byName = outcome.declared().describesTable(outcome.scope().table());
    if (outcome.views() != null && !byName) {
      drift.retainAll(drift(outcome, outcome.before().withTagsOf(outcome.views())));
    }
    return drift;
  }

  private static Set<Slot> drift(Outcome outcome, Snapshot live) {
    Declared declared = outcome.declared();
    Set<Slot> drift = new TreeSet<>();
    declared.values.keySet().stream()
        .filter(slot -> !live.holds(slot, declared.get(slot)))
        .forEach(drift::add);
    live.values().keySet().stream()
        .filter(slot -> !declared.values.containsKey(slot) && isExtra(outcome, live, slot))
        .forEach(drift::add);
    drift.removeIf(slot -> !declared.manages(slot) || !inScope(outcome, slot));
    return drift;
  }

  private static boolean isExtra(Outcome outcome, Snapshot live, Slot slot) {
    Declared declared = outcome.declared();
    if (!declared.describesTable(slot.table())) {
      // Only its own tag says which layer a table without a contract is in.
      boolean found = outcome.scope().layer().isEmpty()
          || live.get(Slot.of(slot.table(), "tag:kiri_layer")) != null;
      boolean looseLineage = slot.isLineage()
          && live.sharedTags()
          && live.mark(slot.table()) == null
          && outcome.scope().table().isEmpty();
      return found && (looseLineage || live.isOurs(slot.table())) && live.isKiris(slot);
    }
    boolean keptEdge = slot.isLineage()
        && !outcome.scope().prune()
        && declared.sources.namesLostUpstream(Sources.idOf(slot.table()));
    return slot.is(Slot.EXISTS) || (live.isKiris(slot) && !slot.is(Slot.LEDGER) && !keptEdge);
  }

  /** A pull request's push is about its values, and its verify about the whole of their tables. */
  private static boolean inScope(Outcome outcome, Slot slot) {
    Declared base = outcome.scope().base();
    Declared head = outcome.declared();
    if (base == null || !outcome.scope().covers(slot)) {
      return outcome.scope().covers(slot);
    }
    if (!outcome.is(Verb.VERIFY)) {
      return head.differsFrom(base, slot);
    }
    return Stream.concat(base.values.keySet().stream(), head.values.keySet().stream())
        .anyMatch(other -> other.table().equals(slot.table())
            && head.manages(other)
            && outcome.scope().covers(other)
            && head.differsFrom(base, other));
  }
}
