package dev.kiri.planner.diff;

import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.Obstacle;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Hands out the room that a table has left for tags. Removals free none, since they are sent last.
 */
final class TagRoom {
  private final Dialect.TagLimits limits;
  private final Ownership ownership;
  private final Set<Key> present = new HashSet<>();
  private final Map<Key, Integer> countByLedger = new HashMap<>();
  private final Map<Key, SortedSet<String>> listedByLedger = new HashMap<>();
  private int onColumns;

  TagRoom(Dialect.TagLimits limits, Ownership ownership) {
    this.limits = limits;
    this.ownership = ownership;
    ownership.live().values().keySet().stream().filter(Key::isTag).forEach(this::occupy);
  }

  /** The mark, then PII, then classification, then the rest. */
  static Comparator<Change> mostImportantFirst(Governance governance) {
    List<String> first = List.of(
        Key.MARK.name(),
        governance.tagKey(BuiltInTag.IS_PII),
        governance.tagKey(BuiltInTag.PII_CATEGORY),
        governance.tagKey(BuiltInTag.CLASSIFICATION));
    return Comparator.comparingInt(
        change -> change.key().isTag() && first.contains(change.key().name())
            ? first.indexOf(change.key().name())
            : first.size());
  }

  /** Takes the room for a change and its ledger entry, or says why there is none. */
  Optional<Obstacle> take(Change change) {
    Key key = change.key();
    if (!key.isTag() || change.removes()) {
      return Optional.empty();
    }
    Key ledger = Key.ledger(key.column());
    boolean needsListing = ownership.needsListing(key);
    List<Key> added = (needsListing ? Stream.of(key, ledger) : Stream.of(key))
        .filter(needed -> !present.contains(needed))
        .toList();
    if (!added.isEmpty()
        && countByLedger.getOrDefault(ledger, 0) + added.size() > limits.perObject()) {
      return blocked(
          "a table or column takes at most %s tags; remove some".formatted(limits.perObject()));
    }
    if (!added.isEmpty()
        && key.column() != null
        && onColumns + added.size() > limits.onColumnsOfTable()) {
      return blocked(
          "a table takes at most %s column tags; declare fewer, or set 'inherited_tags: false' on the target"
              .formatted(limits.onColumnsOfTable()));
    }
    if (needsListing) {
      SortedSet<String> listed = new TreeSet<>(
          listedByLedger.computeIfAbsent(ledger, unused -> ownership.listed(key.column())));
      listed.add(key.name());
      if (CommaList.join(listed).length() > limits.valueLength()) {
        return blocked("the keys listed in %s would pass %s characters; use fewer or shorter keys"
            .formatted(ledger.name(), limits.valueLength()));
      }
      listedByLedger.put(ledger, listed);
    }
    added.forEach(this::occupy);
    return Optional.empty();
  }

  private void occupy(Key key) {
    present.add(key);
    countByLedger.merge(Key.ledger(key.column()), 1, Integer::sum);
    onColumns += key.column() == null ? 0 : 1;
  }

  private static Optional<Obstacle> blocked(String reason) {
    return Optional.of(new Obstacle.Blocked(reason));
  }
}
