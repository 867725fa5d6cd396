package dev.kiri.graph.export;

import dev.kiri.graph.Estate;
import dev.kiri.graph.RegisteredModel;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Place;
import dev.kiri.planner.observed.Source;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Tells an item that is gone from one that merely was not read. */
public final class Coverage {
  private final Estate estate;
  private final Set<Basis> objects = new HashSet<>();

  public Coverage(Estate estate) {
    this.estate = estate;
    Stream.<Stream<? extends Observed>>of(
            estate.catalogs().stream(),
            estate.schemas().stream(),
            estate.datasets().stream().flatMap(dataset -> Stream.ofNullable(dataset.live())),
            estate.models().stream().map(RegisteredModel::model))
        .forEach(
            items -> items.forEach(item -> objects.add(new Basis(item.source(), item.place()))));
  }

  /** Whether the estate would hold an item with this stored {@link Basis}, if it still existed. */
  public boolean includes(String stored) {
    return stored.equals(Basis.CONTRACTS)
        || Basis.parse(stored).filter(this::includes).isPresent();
  }

  private boolean includes(Basis basis) {
    return estate.hasRead(basis.source(), basis.place())
        || basis.place().andOutwards().stream()
            .filter(place -> !place.equals(Place.EVERYWHERE))
            .map(place -> new Basis(listedBy(place, basis.source()), place))
            .anyMatch(this::isGone);
  }

  private boolean isGone(Basis object) {
    return !objects.contains(object) && estate.hasRead(object.source(), object.place());
  }

  private static Source listedBy(Place place, Source fact) {
    if (place.object().isEmpty()) {
      return place.schema().isEmpty() ? Source.CATALOGS : Source.SCHEMAS;
    }
    return fact == Source.MODELS || fact == Source.MODEL_TAGS ? Source.MODELS : Source.TABLES;
  }
}
