package dev.kiri.graph.model;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;

/** What can be said of a catalog or a schema. */
record ContainerFacts(Estate estate, Observed.Container container) {
  ObjectId place() {
    return container.place();
  }

  boolean hasRead(ObservationKind kind) {
    return estate.hasRead(kind, place());
  }
}
