package dev.kiri.planner.observed;

import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What identifies something observed, without its content.
 *
 * @param upstream the other end of a flow
 */
public record Item(
    Source source, String id, Place place, @Nullable Place upstream) implements Comparable<Item> {
  private static final Comparator<Item> ORDER =
      Comparator.comparing(Item::source).thenComparing(Item::id);

  public static Item of(Observed observed) {
    return new Item(
        observed.source(),
        observed.id(),
        observed.place(),
        observed instanceof Observed.Flow flow ? flow.upstream() : null);
  }

  public static Item at(Source source, Place place) {
    return new Item(source, place.toString(), place, null);
  }

  /** Its place and, for a flow, where that starts. */
  public Stream<Place> ends() {
    return Stream.concat(Stream.of(place), Stream.ofNullable(upstream));
  }

  @Override
  public int compareTo(Item other) {
    return ORDER.compare(this, other);
  }
}
