package dev.kiri.executor.adopt;

import dev.kiri.contracts.dbt.DbtNode;
import dev.kiri.contracts.naming.NamedAsset;
import dev.kiri.contracts.naming.ObjectId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table that a manifest names.
 *
 * @param table where it is on the target; its catalog is empty if nothing says
 * @param unwrapped the same, without what the target puts around a schema
 * @param nodes the one that builds it, if any does, and then each source that names it
 * @param contract null if none describes it yet
 */
record DbtRelation(
    ObjectId table,
    ObjectId unwrapped,
    List<DbtNode> nodes,
    @Nullable NamedAsset contract) {
  DbtNode node() {
    return nodes.get(0);
  }

  boolean isSource() {
    return node().kind() == DbtNode.Kind.SOURCE;
  }

  String fullName() {
    return String.join(".", unwrapped.parts());
  }
}
