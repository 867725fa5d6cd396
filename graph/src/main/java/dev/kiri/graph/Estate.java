package dev.kiri.graph;

import dev.kiri.catalog.PullInfo;
import dev.kiri.contracts.config.Governance;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.Place;
import dev.kiri.planner.observed.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The contracts and one target's live state, joined. Every list is sorted by name or id.
 *
 * @param pull empty if neither a pull nor a verify has been recorded
 * @param catalogs also those known only from a contract or a table, with nothing but their place;
 *     so too the schemas
 * @param containerTags of the catalogs and schemas that have some
 */
public record Estate(
    String project,
    String target,
    Governance governance,
    Optional<PullInfo> pull,
    List<Observed.Container> catalogs,
    List<Observed.Container> schemas,
    Map<Place, List<Observed.Assignment>> containerTags,
    List<Dataset> datasets,
    List<RegisteredModel> models,
    List<Observed.TagPolicy> tagPolicies,
    List<Flow> flows) {
  /**
   * Whether a pull has read this source at this place, so that finding nothing there means that
   * there is nothing.
   */
  public boolean hasRead(Source source, Place place) {
    return pull.isPresent() && pull.get().hasRead(source, place);
  }
}
