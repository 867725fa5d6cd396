package dev.kiri.graph.model;

import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Place;
import dev.kiri.planner.observed.Source;
import org.jspecify.annotations.Nullable;

/** What can be said of a catalog or a schema. Null is for what nobody has read. */
record ContainerFacts(Estate estate, Observed.Container container) {
  Place place() {
    return container.place();
  }

  boolean hasRead(Source source) {
    return estate.hasRead(source, place());
  }

  @Nullable
  String description() {
    return container.comment().isEmpty() && !hasRead(container.source())
        ? null
        : container.comment();
  }
}
