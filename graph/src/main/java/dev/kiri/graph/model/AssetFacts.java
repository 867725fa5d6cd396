package dev.kiri.graph.model;

import dev.kiri.contracts.Pii;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Dataset;
import dev.kiri.graph.Estate;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What can be said of a dataset. Null is for what nobody has read. */
record AssetFacts(Estate estate, Dataset dataset) {
  boolean hasRead(ObservationKind kind) {
    return estate.hasRead(kind, dataset);
  }

  @Nullable
  Object ofName(Function<ObjectId, Object> part) {
    return dataset.place() == null ? null : part.apply(dataset.place());
  }

  @Nullable
  Object ofObserved(Function<Observed.Owned, Object> part) {
    return dataset.observed() == null ? null : part.apply(dataset.observed());
  }

  @Nullable
  Object ofVolume(Function<Observed.Volume, Object> part) {
    return dataset.observed() instanceof Observed.Volume volume ? part.apply(volume) : null;
  }

  @Nullable
  Object ofLive(Function<Observed.Table, Object> part) {
    return dataset.live() == null ? null : part.apply(dataset.live());
  }

  @Nullable
  Long count(Function<Observed.Usage, Long> part) {
    if (dataset.usage() != null) {
      return part.apply(dataset.usage());
    }
    return dataset.live() != null && hasRead(ObservationKind.USAGE) ? Long.valueOf(0) : null;
  }

  @Nullable
  String lastRead() {
    return dataset.usage() == null ? null : dataset.usage().lastRead();
  }

  @Nullable
  Integer rank(@Nullable String classification) {
    return classification == null ? null : estate.governance().rank(classification);
  }

  @Nullable
  String piiCategories() {
    return dataset.contract() == null ? null : categories(dataset.contract().pii());
  }

  static @Nullable String categories(@Nullable Pii pii) {
    return pii == null ? null : String.join(",", pii.categories());
  }
}
