package dev.kiri.executor.live;

import dev.kiri.planner.diff.DesiredState;
import java.util.Map;

/**
 * What an object is read for.
 *
 * @param described whether it is to be compared with a contract
 * @param upstreams what that contract's lineage names
 */
public record ReadOptions(
    Depth depth, boolean described, Map<String, DesiredState.Upstream> upstreams) {
  public static final ReadOptions BASIC = new ReadOptions(Depth.BASIC, false, Map.of());
  public static final ReadOptions IF_MARKED = new ReadOptions(Depth.IF_MARKED, false, Map.of());
  public static final ReadOptions WHOLE = new ReadOptions(Depth.WHOLE, false, Map.of());
  public static final ReadOptions CURRENT = new ReadOptions(Depth.CURRENT, false, Map.of());

  /** How much reading the object is worth. */
  public enum Depth {
    /** Without the annotations that take requests of their own. */
    BASIC,
    /** It matters only should it carry the project's mark. */
    IF_MARKED,
    WHOLE,
    /** Whole, and from a source that can lag a write only where there is no other. */
    CURRENT,
    /** As {@link #CURRENT}, but what only such a source shows counts as unread. */
    ONLY_CURRENT
  }

  public static ReadOptions toCompareWith(DesiredState desired) {
    return new ReadOptions(Depth.WHOLE, true, desired.upstreams());
  }

  public boolean mattersUnmarked() {
    return depth != Depth.IF_MARKED;
  }
}
