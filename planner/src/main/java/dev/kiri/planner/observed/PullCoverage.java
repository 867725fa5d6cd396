package dev.kiri.planner.observed;

import dev.kiri.contracts.naming.ObjectId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How much a pull has seen.
 *
 * @param read the places where each source was asked for
 * @param unread the gaps within those
 */
public record PullCoverage(Map<ObservationKind, Set<ObjectId>> read, List<CoverageGap> unread) {
  public static final PullCoverage NONE = new PullCoverage(Map.of(), List.of());

  /** Whether a source was read in full at a place. Made once and used for many. */
  public BiPredicate<ObservationKind, ObjectId> inFull() {
    Set<ObservationId> gaps = unread.stream()
        .map(gap -> ObservationId.at(gap.source(), gap.place()))
        .collect(Collectors.toSet());
    return (source, place) -> asked(source, place)
        && place.andOutwards().stream()
            .noneMatch(around -> gaps.contains(ObservationId.at(source, around)));
  }

  /** An earlier pull's coverage, brought up to date with this one. */
  public PullCoverage after(PullCoverage earlier) {
    Map<ObservationKind, Set<ObjectId>> all = new EnumMap<>(ObservationKind.class);
    Stream.of(earlier, this)
        .forEach(coverage -> coverage.read.forEach((source, places) ->
            all.computeIfAbsent(source, unused -> new TreeSet<>()).addAll(places)));
    List<CoverageGap> stillOpen = new ArrayList<>();
    for (CoverageGap gap : earlier.unread) {
      Set<ObjectId> retried = read.getOrDefault(gap.source(), Set.of());
      if (gap.place().equals(ObjectId.ROOT) && !retried.isEmpty()) {
        // The target lacked the source then, so none of what was asked for then was read.
        all.put(gap.source(), new TreeSet<>(retried));
      } else if (!asked(gap.source(), gap.place())) {
        stillOpen.add(gap);
      }
    }
    return new PullCoverage(
        all, Stream.concat(stillOpen.stream(), unread.stream()).distinct().toList());
  }

  private boolean asked(ObservationKind source, ObjectId place) {
    return place.andOutwards().stream().anyMatch(read.getOrDefault(source, Set.of())::contains);
  }
}
