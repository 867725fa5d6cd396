package dev.kiri.graph.model;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Estate;
import dev.kiri.graph.StoredAccess;
import dev.kiri.graph.model.PropertyGraph.Node;
import dev.kiri.planner.access.Groups;
import dev.kiri.planner.observed.Observed;
import java.util.Map;
import java.util.stream.Stream;

/** Adds principals, their groups and grants, and policies. */
record AccessProjection(Estate estate, PropertyGraph graph, Groups groups) {
  void addAll() {
    StoredAccess stored = estate.access();
    for (Observed.Group group : stored.groups()) {
      Node holder = principal(group.name());
      Stream.concat(group.users().stream(), group.groups().stream())
          .forEach(member -> graph.link(principal(member), GraphSchema.MEMBER_OF, holder));
    }
    stored
        .policiesOn(ObjectId.ROOT)
        .forEach(policy ->
            graph.add(GraphSchema.POLICY, StoredAccess.idOf(ObjectId.ROOT, policy), policy));
    estate.all().flatMap(dataset -> Stream.ofNullable(dataset.place())).forEach(place -> {
      Node object = Projection.nodeAt(place);
      stored
          .grantsOn(place)
          .forEach(grant -> grant
              .privileges()
              .forEach(privilege -> graph.link(
                  principal(grant.principal()), GraphSchema.GRANTED, object, privilege)));
      stored
          .policiesOn(place)
          .forEach(policy -> graph.link(
              object,
              GraphSchema.HAS_POLICY,
              graph.add(GraphSchema.POLICY, StoredAccess.idOf(place, policy), policy)));
    });
  }

  private Node principal(String name) {
    return graph.add(GraphSchema.PRINCIPAL, groups.keyOf(name), Map.entry(name, groups));
  }
}
