package dev.kiri.graph;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.config.Governance;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.Finding;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The contracts and one target's live state, joined. Every list is sorted by name or id.
 *
 * @param pull empty if neither a pull nor a verify has been recorded
 * @param catalogs also those known only from a contract or a table, with nothing but their place;
 *     so too the schemas
 * @param containerTags of the catalogs and schemas that have some
 * @param strayFindings those of verifies that concern no dataset, such as a schema that could not
 *     be listed
 */
public record Estate(
    String project,
    String target,
    Governance governance,
    Optional<PullInfo> pull,
    List<Observed.Container> catalogs,
    List<Observed.Container> schemas,
    Map<ObjectId, List<Observed.Assignment>> containerTags,
    List<Dataset> datasets,
    List<RegisteredModel> models,
    List<Observed.TagPolicy> tagPolicies,
    List<Flow> flows,
    SortedMap<String, List<Finding>> strayFindings) {
  /**
   * Whether a pull has read this source at this place, so that finding nothing there means that
   * there is nothing.
   */
  public boolean hasRead(ObservationKind kind, ObjectId place) {
    return pull.isPresent() && pull.get().inFull().test(kind, place);
  }

  /** False for a dataset that is no table. */
  public boolean hasRead(ObservationKind kind, Dataset dataset) {
    return dataset.table() != null && hasRead(kind, dataset.table());
  }

  /** Whether the catalog has it; null where that was not read. */
  public @Nullable Boolean isLive(Dataset dataset) {
    return ifKnown(dataset.live() != null, hasRead(ObservationKind.TABLES, dataset));
  }

  /** Whether its table has this column; null where the table was not looked for. */
  public @Nullable Boolean isLive(Dataset dataset, Attribute attribute) {
    return ifKnown(attribute.live() != null, isLive(dataset) != null);
  }

  /** Whether the catalog saw a flow; null where lineage into its downstream end was not read. */
  public @Nullable Boolean isObserved(Flow flow, Dataset downstream) {
    return ifKnown(flow.observed(), hasRead(ObservationKind.LINEAGE, downstream));
  }

  public boolean isVerified() {
    return pull.map(PullInfo::verifiedAt).isPresent();
  }

  private static @Nullable Boolean ifKnown(boolean found, boolean looked) {
    return (found || looked) ? Boolean.valueOf(found) : null;
  }
}
