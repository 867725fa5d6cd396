package dev.kiri.planner.diff;

import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.Risk;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which of a table's values a run is about. */
public sealed interface Intent
    permits Intent.Everything, Intent.EdgesFrom, Reversal, SinceBase, ReviewedChanges {
  /** Whether a difference in this value is the run's to mend. */
  default boolean asks(Key key) {
    return true;
  }

  default boolean asks(Change change) {
    return asks(change.key());
  }

  /** False if it asks for every value. */
  default boolean isPartial() {
    return false;
  }

  /** Whether a column, or with null the table, arrives with its contract and need not exist yet. */
  default boolean awaits(@Nullable String column) {
    return false;
  }

  /** The same for the table or columns that an edge starts from. */
  default boolean awaitsUpstreamOf(Change edge) {
    return false;
  }

  /** Whether all that belongs to the edge from an upstream is among what it asks for. */
  default boolean listsWholeEdge(String upstream) {
    return false;
  }

  /** A risk that only the contracts' history shows. */
  default @Nullable Risk riskOf(Change change) {
    return null;
  }

  /** Whether the change under review stops declaring this value. */
  default boolean withdraws(Key key) {
    return false;
  }

  /** Whether any removal may go first at a tag limit. */
  default boolean removalsMakeRoom() {
    return false;
  }

  /** Live is to equal declared. */
  record Everything() implements Intent {}

  /** Only the lineage from some upstreams. */
  record EdgesFrom(Set<String> upstreams) implements Intent {
    @Override
    public boolean asks(Key key) {
      return key.isLineage() && upstreams.contains(key.name());
    }

    @Override
    public boolean isPartial() {
      return true;
    }
  }
}
