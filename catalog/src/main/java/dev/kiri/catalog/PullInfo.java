package dev.kiri.catalog;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.PullCoverage;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of how a target's live state was read.
 *
 * @param platform the target's type, such as {@code databricks}
 * @param metastoreId empty if the catalog gave none
 * @param pulledAt null if only verify has read it
 * @param inFull made once from the coverage, since it is asked of every column
 */
public record PullInfo(
    String host,
    String platform,
    String metastoreId,
    @Nullable Instant pulledAt,
    @Nullable Instant verifiedAt,
    PullCoverage coverage,
    PullExtents extents,
    BiPredicate<ObservationKind, ObjectId> inFull) {
  public PullInfo(
      String host,
      String platform,
      String metastoreId,
      @Nullable Instant pulledAt,
      @Nullable Instant verifiedAt,
      PullCoverage coverage,
      PullExtents extents) {
    this(host, platform, metastoreId, pulledAt, verifiedAt, coverage, extents, coverage.inFull());
  }

  public List<CoverageGap> unread() {
    return coverage.unread();
  }
}
