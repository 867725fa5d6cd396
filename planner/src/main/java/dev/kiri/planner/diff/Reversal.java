package dev.kiri.planner.diff;

import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The way back from what one run did to one table. It touches a value only while that is still what
 * the run wrote.
 */
public final class Reversal implements Intent {
  private final PlanOptions options;
  private final @Nullable String sourceUrn;
  private final Map<Key, Change> done = new TreeMap<>();
  private final List<Change> interim;

  /**
   * @param changes those that the run may have made, in the order it sent them
   * @param interim what it may have changed for a moment, if it did not finish the table
   */
  public Reversal(
      PlanOptions options, @Nullable String sourceUrn, List<Change> changes, List<Change> interim) {
    this.options = options;
    this.sourceUrn = sourceUrn;
    this.interim = interim;
    changes.forEach(change -> done.merge(
        change.key(),
        change,
        (first, next) -> new Change(
            first.key(), first.before(), next.after(), null, first.source(), first.flaw())));
    interim.forEach(change -> done.putIfAbsent(change.key(), change));
    done.keySet().removeIf(key -> !options.aspects().contains(key.aspect()));
  }

  @Override
  public boolean removalsMakeRoom() {
    return true;
  }

  public Comparison compare(LiveState live, Dialect dialect) {
    Ownership ownership = new Ownership(live, dialect);
    Change marking = done.get(Key.MARK);
    String mark = live.mark();
    if (mark != null
        && !mark.equals(options.mark())
        && (marking == null || !mark.equals(marking.before()))) {
      Change claim = Change.of(Key.MARK, mark, options.mark());
      return Comparison.only(
          sourceUrn, null, Finding.blocked(claim, "another project governs it now"));
    }
    boolean willBeMarked = mark != null || (marking != null && marking.removes());
    List<Change> differences = new ArrayList<>();
    List<Finding> findings = new ArrayList<>();
    Set<Key> disowned = new HashSet<>();
    for (Change change : done.values()) {
      Key key = change.key();

      if (ownership.sharedTags() && key.isLedger()) {
        continue;
      }
      Change back = live.changeTo(
              key, change.before() == null && key.isComment() ? "" : change.before())
          .withSource(change.source());
      boolean isBack = key.same(back.before(), change.before())
          && (back.flaw() == null) == (change.flaw() == null);
      String obstacle = isBack ? null : obstacleTo(back, change, ownership, willBeMarked);
      if (obstacle != null) {
        findings.add(Finding.blocked(back, obstacle));
        continue;
      }
      if (wasSomeoneElses(change)) {
        disowned.add(key);
      }
      if (!isBack) {
        whyNeverRestored(change)
            .ifPresentOrElse(
                reason -> findings.add(Finding.heldBack(back, Finding.Kind.UNSUPPORTED, reason)),
                () -> differences.add(back));
      }
    }
    Set<Key> removed =
        differences.stream().filter(Change::removes).map(Change::key).collect(Collectors.toSet());
    // Removing an edge would take along the mappings that it has been given since.
    for (Key key : new TreeSet<>(live.values().keySet())) {
      Key edge = Key.lineage(null, key.name());
      if (dialect.keepsEdgesWhole()
          && key.isLineage()
          && !removed.contains(key)
          && removed.remove(edge)) {
        differences.removeIf(change -> change.key().equals(edge));
        findings.add(Finding.blocked(
            live.changeTo(edge, null),
            "the edge has other column mappings by now, so it is left alone"));
      }
    }
    boolean leavesSome = live.values().keySet().stream()
        .anyMatch(key -> ownership.owns(key)
            && !key.isLedger()
            && !removed.contains(key)
            && !disowned.contains(key));
    if (leavesSome && removed.contains(Key.MARK)) {
      differences.removeIf(change -> change.key().equals(Key.MARK));
      findings.add(Finding.blocked(
          Change.of(Key.MARK, mark, null),
          "the mark stays while the object holds other annotations of kiri's"));
    }
    return Comparison.of(sourceUrn, null, differences, disowned, done::containsKey, findings, this);
  }

  private static Optional<String> whyNeverRestored(Change done) {
    if (done.key().equals(Key.OWNER) && done.before() == null) {
      return Optional.of("it had no owner, and an owner is never cleared");
    }
    return Optional.ofNullable(done.flaw())
        .map(flaw -> "kiri does not restore a half-written edge, or another project's");
  }

  private @Nullable String obstacleTo(
      Change back, Change done, Ownership ownership, boolean willBeMarked) {
    Key key = back.key();
    if (!ownership.live().holds(key, done.after())
        && interim.stream().noneMatch(back::startsAfter)) {
      return "it has changed since that run, so it is left alone";
    }
    if (back.removes()) {
      return !key.isTag() || ownership.owns(key)
          ? null
          : "the tag is not kiri's, so it is left alone";
    }
    if (key.column() != null && !ownership.live().columnTypes().containsKey(key.column())) {
      return "the table no longer has this column";
    }
    return key.isTag() && !willBeMarked ? "kiri no longer governs it" : null;
  }

  /**
   * Whether the run claimed a tag that was already there, which must then go back to being foreign.
   */
  private boolean wasSomeoneElses(Change change) {
    Key key = change.key();
    Change listing = done.get(Key.ledger(key.column()));
    return key.isTag()
        && !key.isReservedTag()
        && change.before() != null
        && listing != null
        && !CommaList.split(listing.before()).contains(key.name());
  }
}
