package dev.kiri.executor.plan;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Call;
import dev.kiri.planner.ObjectPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one table's calls.
 *
 * @param untouched whether it is certain that nothing landed, which a failed call alone does not
 *     say
 */
public record ObjectReceipt(
    ObjectId id,
    @Nullable String sourceUrn,
    boolean partial,
    boolean untouched,
    List<Outcome> outcomes) {
  /** What became of one call. */
  public record Outcome(Call call, Status status, @Nullable String error) {}

  /** How a call ended. */
  public enum Status {
    APPLIED,
    FAILED,
    SKIPPED,
    /** Only in the receipt of a run that was killed. */
    UNKNOWN;

    @JsonValue
    String label() {
      return Names.fold(name());
    }
  }

  public static ObjectReceipt beforeSending(ObjectPlan plan) {
    return new ObjectReceipt(
        plan.id(),
        plan.sourceUrn(),
        plan.partial(),
        false,
        plan.calls().stream()
            .map(call -> new Outcome(call, Status.UNKNOWN, null))
            .toList());
  }
}
