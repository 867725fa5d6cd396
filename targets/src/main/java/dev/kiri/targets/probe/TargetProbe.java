package dev.kiri.targets.probe;

import java.util.List;
import java.util.Optional;

/** What one kind of target adds to a probe. */
public interface TargetProbe extends AutoCloseable {
  TargetProbe NONE = new TargetProbe() {};

  /** Run after those that every target gets. */
  default List<Experiment> experiments(ScratchTable table) {
    return List.of();
  }

  /** Why writing a column's comment would leave a change that cannot be undone, if it would. */
  default Optional<String> harmOfColumnComments(ScratchTable table) {
    return Optional.empty();
  }

  /** Removes what stands for a source of lineage, where that is kept apart from the table. */
  default void removeSource(String urn) {}

  @Override
  default void close() {}
}
