package dev.kiri.planner.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.config.PiiMarks;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.Obstacle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Hands out the room that a table has left for tags. Ordinary removals free none, since they are
 * sent last. PII and a declared class can take the place of an inherited class.
 */
final class TagQuota {
  /** Who gets room first. */
  private enum Priority {
    MARK,
    PII,
    OTHER_PII_MARK,
    DECLARED_CLASS,
    DECLARED_TAG,
    INHERITED_CLASS,
    BOOKKEEPING
  }

  private final Dialect.TagLimits limits;
  private final Ownership ownership;
  private final Governance governance;
  private final Comparison comparison;
  private final Set<Key> present = new HashSet<>();
  private final Map<Key, Integer> countByLedger = new HashMap<>();
  private final Map<Key, SortedSet<String>> listedByLedger = new HashMap<>();
  private final List<Change> displaced = new ArrayList<>();
  private final Set<Key> freed = new HashSet<>();
  private int onColumns;

  TagQuota(
      Dialect.TagLimits limits, Ownership ownership, Governance governance, Comparison comparison) {
    this.limits = limits;
    this.ownership = ownership;
    this.governance = governance;
    this.comparison = comparison;
    ownership.live().values().keySet().stream().filter(Key::isTag).forEach(this::occupy);
  }

  /** By priority, and higher classes before lower ones. */
  static Comparator<Change> mostImportantFirst(Governance governance, Set<Key> inherited) {
    String classKey = governance.tagKey(BuiltInTag.CLASSIFICATION);
    return Comparator.comparing((Change change) -> priorityOf(change.key(), governance, inherited))
        .thenComparingInt(change -> change.key().name().equals(classKey)
            ? -governance.rank(requireNonNullElse(change.after(), ""))
            : 0);
  }

  private static Priority priorityOf(Key key, Governance governance, Set<Key> inherited) {
    if (key.equals(Key.MARK)) {
      return Priority.MARK;
    }
    if (key.name().equals(governance.tagKey(BuiltInTag.CLASSIFICATION))) {
      return inherited.contains(key) ? Priority.INHERITED_CLASS : Priority.DECLARED_CLASS;
    }
    if (key.name().equals(governance.tagKey(BuiltInTag.IS_PII))) {
      return Priority.PII;
    }
    if (key.isTag() && new PiiMarks(governance).flags(key.name(), "")) {
      return Priority.OTHER_PII_MARK;
    }
    return key.isTag() && !key.isReservedTag() ? Priority.DECLARED_TAG : Priority.BOOKKEEPING;
  }

  /** The removals of the inherited classes that had to give way. */
  List<Change> displaced() {
    return displaced;
  }

  /** Those tags, and the ledgers that go with them. */
  Set<Key> freed() {
    return freed;
  }

  /** Takes the room for a change and its ledger entry, or says why there is none. */
  Optional<Obstacle> take(Change change) {
    Key key = change.key();
    if (!key.isTag() || change.removes()) {
      return Optional.empty();
    }
    if (freed.contains(key)) {
      return Optional.of(noRoomOnColumns());
    }
    Key ledger = Key.ledger(key.column());
    boolean needsListing = ownership.needsListing(key);
    SortedSet<String> listed = new TreeSet<>();
    if (needsListing) {
      listed.addAll(
          listedByLedger.computeIfAbsent(ledger, unused -> ownership.listed(key.column())));
      listed.add(key.name());
      if (CommaList.join(listed).length() > limits.valueLength()) {
        return Optional.of(new Obstacle.Blocked(
            "the keys listed in %s would pass %s characters; use fewer or shorter keys"
                .formatted(ledger.name(), limits.valueLength())));
      }
    }
    List<Key> added = (needsListing ? Stream.of(key, ledger) : Stream.of(key))
        .filter(needed -> !present.contains(needed))
        .toList();
    Optional<Obstacle> obstacle =
        added.isEmpty() ? Optional.empty() : findRoom(change, added.size());
    if (obstacle.isEmpty()) {
      added.forEach(this::occupy);
      if (needsListing) {
        listedByLedger.put(ledger, listed);
      }
    }
    return obstacle;
  }

  Obstacle noRoomOnColumns() {
    return new Obstacle.Blocked(
        "a table takes at most %s column tags; declare fewer, or set 'inherited_tags: false' on the target"
            .formatted(limits.onColumnsOfTable()));
  }

  /** Displaces nothing unless that makes enough room. */
  private Optional<Obstacle> findRoom(Change change, int places) {
    String column = change.key().column();
    int lackedHere =
        countByLedger.getOrDefault(Key.ledger(column), 0) + places - limits.perObject();
    int lackedOnColumns = column == null ? 0 : onColumns + places - limits.onColumnsOfTable();
    if (lackedHere <= 0 && lackedOnColumns <= 0) {
      return Optional.empty();
    }
    List<Key> victims = displaceableFor(change.key());
    List<Key> leaving = victims.stream()
        .filter(victim -> lackedHere > 0 && Objects.equals(victim.column(), column))
        .collect(Collectors.toCollection(ArrayList::new));
    if (leaving.size() < lackedHere) {
      return Optional.of(new Obstacle.Blocked(
          "a table or column takes at most %s tags; remove some".formatted(limits.perObject())));
    }
    for (Key victim : victims) {
      if (leaving.size() < lackedOnColumns && !leaving.contains(victim)) {
        leaving.add(victim);
        ledgerGoingWith(victim).ifPresent(leaving::add);
      }
    }
    if (leaving.size() < lackedOnColumns) {
      return Optional.of(noRoomOnColumns());
    }
    leaving.forEach(key -> vacate(key, change));
    return Optional.empty();
  }

  /**
   * Kiri's own inherited classes that nobody has raised, those of columns with the fewest tags
   * first.
   */
  private List<Key> displaceableFor(Key wanted) {
    if (comparison.intent().removalsMakeRoom()) {
      return comparison.differences().stream()
          .filter(
              change -> change.removes() && change.key().isTag() && change.key().column() != null)
          .map(Change::key)
          .filter(key -> !freed.contains(key))
          .toList();
    }
    Map<Key, String> inherited = comparison.inherited();
    if (priorityOf(wanted, governance, inherited.keySet()).compareTo(Priority.DECLARED_CLASS) > 0) {
      return List.of();
    }
    return inherited.keySet().stream()
        .filter(key -> {
          String live = ownership.live().values().get(key);
          return live != null
              && !freed.contains(key)
              && ownership.owns(key)
              && governance.rank(live) <= governance.rank(requireNonNull(inherited.get(key)));
        })
        .sorted(Comparator.comparing((Key key) -> Objects.equals(key.column(), wanted.column()))
            .thenComparing(key -> countByLedger.getOrDefault(Key.ledger(key.column()), 0))
            .thenComparing(Comparator.reverseOrder()))
        .toList();
  }

  private Optional<Key> ledgerGoingWith(Key victim) {
    boolean alone = ownership.listed(victim.column()).equals(Set.of(victim.name()))
        && comparison.differences().stream()
            .map(Change::key)
            .noneMatch(key -> ownership.needsListing(key)
                && !key.equals(victim)
                && Objects.equals(key.column(), victim.column()));
    return alone ? Optional.of(Key.ledger(victim.column())) : Optional.empty();
  }

  private void vacate(Key key, Change cause) {
    freed.add(key);
    present.remove(key);
    countByLedger.merge(Key.ledger(key.column()), -1, Integer::sum);
    onColumns--;
    if (!key.isLedger()) {
      displaced.add(ownership.live().changeTo(key, null).withSource(cause.source()));
    }
  }

  private void occupy(Key key) {
    present.add(key);
    countByLedger.merge(Key.ledger(key.column()), 1, Integer::sum);
    onColumns += key.column() == null ? 0 : 1;
  }
}
