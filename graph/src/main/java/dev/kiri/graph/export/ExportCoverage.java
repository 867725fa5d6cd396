package dev.kiri.graph.export;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.ObservationKind;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Tells an item that is gone from one that merely was not read. */
public final class ExportCoverage {
  private final Estate estate;
  private final Set<Provenance> objects = new HashSet<>();

  public ExportCoverage(Estate estate) {
    this.estate = estate;
    estate
        .all()
        .filter(dataset -> dataset.observed() != null || dataset.kind().isContainer())
        .flatMap(dataset -> Stream.ofNullable(dataset.place()))
        .forEach(
            place -> objects.add(new Provenance(ObservationKind.listing(place.kind()), place)));
  }

  /**
   * Whether the estate would hold an item with this stored {@link Provenance}, if it still existed.
   */
  public boolean includes(String stored) {
    return stored.equals(Provenance.CONTRACTS)
        || Provenance.parse(stored).filter(this::includes).isPresent();
  }

  private boolean includes(Provenance provenance) {
    return estate.hasRead(provenance.kind(), provenance.place())
        || provenance.place().andOutwards().stream()
            .filter(place -> !place.equals(ObjectId.ROOT))
            .map(place -> new Provenance(ObservationKind.listing(place.kind()), place))
            .anyMatch(this::isGone);
  }

  private boolean isGone(Provenance object) {
    return !objects.contains(object) && estate.hasRead(object.kind(), object.place());
  }
}
