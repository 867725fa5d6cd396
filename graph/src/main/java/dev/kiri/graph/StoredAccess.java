package dev.kiri.graph;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Map;

/**
 * The grants, policies and groups that pulls have stored, and the live tags that policies test.
 *
 * @param groups none only on a target without groups: any other has the group of all users
 */
public record StoredAccess(
    Map<ObjectId, Observed.Grants> grants,
    Map<ObjectId, Observed.Policies> policies,
    List<Observed.Group> groups,
    Map<ObjectId, Observed.Tags> tags) {
  public static final StoredAccess NONE = new StoredAccess(Map.of(), Map.of(), List.of(), Map.of());

  /** One function can be the legacy mask of several columns. */
  public static String idOf(ObjectId place, AccessPolicy policy) {
    return place.graphId() + "/" + policy.name()
        + (policy.type() == AccessPolicy.Type.LEGACY_MASK ? "#" + policy.column() : "");
  }

  public List<Observed.Grant> grantsOn(ObjectId place) {
    Observed.Grants found = grants.get(place);
    return found == null ? List.of() : found.grants();
  }

  public List<AccessPolicy> policiesOn(ObjectId place) {
    Observed.Policies found = policies.get(place);
    return found == null ? List.of() : found.policies();
  }
}
