package dev.kiri.planner.diff;

import dev.kiri.contracts.Asset;
import dev.kiri.contracts.Location;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Reference;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.ReadOptions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An asset ready to be compared.
 *
 * @param unresolved what its lineage names and no contract describes
 * @param columns if not empty, the only columns in scope, folded
 */
public record DesiredState(
    ObjectId table,
    String urn,
    Asset asset,
    List<Upstream> lineage,
    List<Reference> unresolved,
    Set<String> columns,
    ReadOptions need) {
  /**
   * An edge into the asset.
   *
   * @param name a table's three-part name, or the URN of an asset that is no table
   */
  public record Upstream(
      String name,
      @Nullable String upstreamColumn,
      @Nullable String column,
      int line) {}

  @Nullable
  String owner() {
    Stated owner = asset.owner();
    return owner == null ? null : owner.value();
  }

  Location at(int line) {
    return asset.header().at().atLine(line);
  }

  boolean covers(@Nullable String column) {
    return columns.isEmpty() || (column != null && columns.contains(Names.fold(column)));
  }

  /** Whether the contract still names a live edge, though nothing is known of its upstream. */
  boolean stillNames(Key key) {
    return key.aspect() == Aspect.LINEAGE
        && !need.upstreams().containsKey(key.name())
        && unresolved.stream().anyMatch(reference -> reference.namesUpstream(key.name()));
  }
}
