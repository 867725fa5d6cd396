package dev.kiri.planner.live;

import dev.kiri.contracts.Asset;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a table is read for.
 *
 * @param asset its contract, if it is read to be compared with one
 * @param upstreams what that contract's lineage names
 */
public record ReadOptions(Depth depth, @Nullable Asset asset, Map<String, Upstream> upstreams) {
  public static final ReadOptions IF_MARKED = new ReadOptions(Depth.IF_MARKED, null, Map.of());
  public static final ReadOptions WHOLE = new ReadOptions(Depth.WHOLE, null, Map.of());
  public static final ReadOptions CURRENT = new ReadOptions(Depth.CURRENT, null, Map.of());

  /** How much reading the table is worth. */
  public enum Depth {
    /** It matters only should it carry the project's mark. */
    IF_MARKED,
    WHOLE,
    /** Whole, and from no source that can lag a write. */
    CURRENT
  }

  /**
   * An asset that feeds the table.
   *
   * @param columns those that lineage uses; for an asset outside the catalog, the lineage of any
   *     table
   */
  public record Upstream(boolean draft, Set<String> columns) {}

  public boolean mattersUnmarked() {
    return depth != Depth.IF_MARKED;
  }
}
