package dev.kiri.planner.observed;

import dev.kiri.contracts.naming.ObjectId;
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
    ObjectId place,
    @Nullable ObjectId upstream) implements Comparable<ObservationId> {
  private static final Comparator<ObservationId> ORDER = Comparator.comparing(ObservationId::source)
      .thenComparing(ObservationId::id)
      .thenComparing(ObservationId::place);

  public static ObservationId of(Observed observed) {
    return new ObservationId(
        observed.source(),
        observed.id(),
        observed.place(),
        observed instanceof Observed.Flow flow ? flow.upstream() : null);
  }

  /** Of the object itself, and not of facts about it. */
  public static ObservationId of(ObjectId object) {
    return at(ObservationKind.listing(object.kind()), object);
  }

  public static ObservationId at(ObservationKind source, ObjectId place) {
    return new ObservationId(source, place.toString(), place, null);
  }

  /** Its place and, for a flow, where that starts. */
  public Stream<ObjectId> ends() {
    return Stream.concat(Stream.of(place), Stream.ofNullable(upstream));
  }

  @Override
  public int compareTo(ObservationId other) {
    return ORDER.compare(this, other);
  }
}
