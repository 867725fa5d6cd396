package dev.kiri.graph.model;

import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Place;

/** What can be said of a catalog or a schema. */
record ContainerFacts(Estate estate, Observed.Container container) {
  Place place() {
    return container.place();
  }

  boolean hasRead(ObservationKind source) {
    return estate.hasRead(source, place());
  }
}
