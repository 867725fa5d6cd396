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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contracts and one target's live state, joined. Every list is sorted by name or id.
 *
 * @param pull empty if neither a pull nor a verify has been recorded
 * @param objects the catalogs, schemas, volumes and models, each after what holds it. A catalog or
 *     schema is there also if only something within it is known
 * @param datasets the tables, views and sources
 * @param modelTags of the models whose aliases and tags were read
 * @param strayFindings those of verifies that concern no dataset, such as a schema that could not
 *     be listed
 */
public record Estate(
    String project,
    String target,
    Governance governance,
    Optional<PullInfo> pull,
    List<Dataset> objects,
    List<Dataset> datasets,
    Map<ObjectId, Observed.ModelTags> modelTags,
    List<Observed.TagPolicy> tagPolicies,
    List<Flow> flows,
    SortedMap<String, List<Finding>> strayFindings,
    StoredAccess access) {
  public Stream<Dataset> all() {
    return Stream.concat(objects.stream(), datasets.stream());
  }

  /** Null unless it is a model whose aliases and tags were read. */
  public Observed.@Nullable ModelTags modelTagsOf(Dataset dataset) {
    return dataset.place() == null ? null : modelTags.get(dataset.place());
  }

  /**
   * Whether a pull has read this source at this place, so that finding nothing there means that
   * there is nothing.
   */
  public boolean hasRead(ObservationKind kind, ObjectId place) {
    return pull.isPresent() && pull.get().inFull().test(kind, place);
  }

  /** False for a dataset that has no place in the target. */
  public boolean hasRead(ObservationKind kind, Dataset dataset) {
    return dataset.place() != null && hasRead(kind, dataset.place());
  }

  /** Whether the catalog has it; null where that was not read. */
  public @Nullable Boolean isLive(Dataset dataset) {
    return ifKnown(
        dataset.observed() != null, hasRead(ObservationKind.listing(dataset.kind()), dataset));
  }

  /** Whether its table has this column; null where the table was not looked for. */
  public @Nullable Boolean isLive(Dataset dataset, Attribute attribute) {
    return ifKnown(attribute.live() != null, isLive(dataset) != null);
  }

  /** Whether the catalog saw a flow; null where lineage into its downstream end was not read. */
  public @Nullable Boolean isObserved(Flow flow, Dataset downstream) {
    return ifKnown(
        flow.observed(),
        downstream.table() != null && hasRead(ObservationKind.LINEAGE, downstream));
  }

  public boolean isVerified() {
    return pull.map(PullInfo::verifiedAt).isPresent();
  }

  private static @Nullable Boolean ifKnown(boolean found, boolean looked) {
    return (found || looked) ? Boolean.valueOf(found) : null;
  }
}
