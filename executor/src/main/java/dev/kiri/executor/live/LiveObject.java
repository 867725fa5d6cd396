package dev.kiri.executor.live;

import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Key;
import dev.kiri.planner.TagEdit;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;

/** One object as it was read, and the further reads that some runs need. Most objects need none. */
public interface LiveObject {
  CallRenderer renderer();

  default LiveState state() {
    return renderer().state();
  }

  /** Reads whatever else it takes to be sure of these differences and to render them. */
  default LiveObject confirm(List<Key> keys) {
    return this;
  }

  /** Who last set each tag, as far as what has been read tells. It takes no request. */
  default Map<Key, TagEdit> tagEdits() {
    return Map.of();
  }

  /** With the keys, which a listing may leave out. */
  default Structure structure() {
    return state().structure();
  }

  /** Those of a model, oldest first. */
  default List<Observed.Version> versions() {
    return List.of();
  }

  /** The tables that lose an edge when this object is deleted. */
  default List<ObjectId> dependents() {
    return List.of();
  }
}
