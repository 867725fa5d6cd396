package dev.kiri.planner.live;

import java.util.Map;
import java.util.Set;

/**
 * What a table is read for.
 *
 * @param described false if it matters only should it carry the project's mark
 * @param upstreams what its contract's lineage names
 */
public record Need(boolean described, Map<String, Upstream> upstreams) {
  public static final Need IF_MARKED = new Need(false, Map.of());
  public static final Need WHOLE = new Need(true, Map.of());

  /**
   * An asset that feeds the table.
   *
   * @param columns those that lineage uses; for an asset outside the catalog, the lineage of any
   *     table
   */
  public record Upstream(boolean draft, Set<String> columns) {}
}
