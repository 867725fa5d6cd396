package dev.kiri.executor.scope;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.naming.Edge;
import dev.kiri.contracts.naming.NamedAsset;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * The imported contracts, read one asset at a time so that memory does not grow with the estate.
 * Thread-safe.
 */
public interface AssetStore {
  List<NamedAsset> all();

  /** The assets whose physical or logical name, folded, is one of these. */
  List<NamedAsset> named(Collection<String> nameKeys);

  int count();

  Asset load(NamedAsset asset);

  List<Edge> edgesInto(NamedAsset asset);

  /** The asset's columns that any lineage starts from. */
  Set<String> columnsFeeding(NamedAsset asset);

  /** The URNs that lineage leads to from these, at any distance, sorted. */
  Set<String> downstreamOf(Set<String> urns);
}
