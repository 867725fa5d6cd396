package dev.kiri.planner;

import dev.kiri.contracts.naming.ObjectId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table's calls rest on, besides the values that they replace.
 *
 * @param mark the mark that the table was planned under
 * @param leftComments the comments that a first mark leaves for a later push, whose present values
 *     decided its risk
 * @param follows the tables whose calls must have landed first
 */
public record Preconditions(
    @Nullable String mark, List<Change> leftComments, List<ObjectId> follows) {
  public static final Preconditions NONE = new Preconditions(null, List.of(), List.of());
}
