package dev.kiri.graph;

import dev.kiri.contracts.naming.Urns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lineage that a contract declares, that the catalog observed, or both. The ends are both assets or
 * both columns, and a flow between columns implies one between their assets. Its components are
 * also an edge's fields in JSON.
 */
public record Flow(End from, End to, boolean declared, boolean observed) {
  /**
   * An asset or one of its columns.
   *
   * @param dataset the id of a {@link Dataset} of the estate
   * @param column spelt as the dataset's attribute is, though the dataset may have no such
   *     attribute
   */
  public record End(String dataset, @Nullable String column) implements Comparable<End> {
    @Override
    public int compareTo(End other) {
      return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
      return Urns.ofColumn(dataset, column);
    }
  }

  /** The ids of the datasets at its two ends. */
  public List<String> datasets() {
    return List.of(from.dataset(), to.dataset());
  }

  public boolean joinsColumns() {
    return from.column() != null;
  }

  /** {@code declared}, {@code observed} or {@code declared, observed}. */
  public String evidence() {
    if (declared && observed) {
      return "declared, observed";
    }
    return declared ? "declared" : "observed";
  }
}
