package dev.kiri.executor.plan;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who made a run's writes, when, and from which revision. Only receipts hold it, so that the same
 * state always gives the same plan.
 *
 * @param principal null if the catalog does not say
 * @param commit null outside a Git repository
 * @param dirty whether the files differed from that commit
 */
public record RunStamp(
    @Nullable String principal, Instant time, @Nullable String commit, boolean dirty) {
  RunStamp by(@Nullable String name) {
    return new RunStamp(name, time, commit, dirty);
  }
}
