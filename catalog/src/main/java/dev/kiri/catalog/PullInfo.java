package dev.kiri.catalog;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationKind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of how a target's live state was read.
 *
 * @param platform the target's type, such as {@code databricks}
 * @param metastoreId empty if the catalog gave none
 * @param pulledAt null if only verify has read it
 * @param read the places where each source has been read in full
 * @param unread what the latest attempt could not read
 */
public record PullInfo(
    String host,
    String platform,
    String metastoreId,
    @Nullable Instant pulledAt,
    @Nullable Instant verifiedAt,
    Map<ObservationKind, Set<ObjectId>> read,
    List<CoverageGap> unread,
    PullExtents extents) {
  public boolean hasRead(ObservationKind source, ObjectId place) {
    List<ObjectId> around = place.andOutwards();
    return around.stream().anyMatch(read.getOrDefault(source, Set.of())::contains)
        && unread.stream().noneMatch(gap -> gap.source() == source && around.contains(gap.place()));
  }
}
