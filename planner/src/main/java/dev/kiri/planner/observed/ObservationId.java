package dev.kiri.planner.observed;

import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What identifies something observed, without its content.
 *
 * @param upstream the other end of a flow
 */
public record ObservationId(
    ObservationKind source,
    String id,
    Place place,
    @Nullable Place upstream) implements Comparable<ObservationId> {
  private static final Comparator<ObservationId> ORDER =
      Comparator.comparing(ObservationId::source).thenComparing(ObservationId::id);

  public static ObservationId of(Observed observed) {
    return new ObservationId(
        observed.source(),
        observed.id(),
        observed.place(),
        observed instanceof Observed.Flow flow ? flow.upstream() : null);
  }

  public static ObservationId at(ObservationKind source, Place place) {
    return new ObservationId(source, place.toString(), place, null);
  }

  /** Its place and, for a flow, where that starts. */
  public Stream<Place> ends() {
    return Stream.concat(Stream.of(place), Stream.ofNullable(upstream));
  }

  @Override
  public int compareTo(ObservationId other) {
    return ORDER.compare(this, other);
  }
}
