package dev.kiri.graph.neo4j;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.graph.Estate;
import dev.kiri.graph.StoredAccess;
import dev.kiri.graph.export.Provenance;
import dev.kiri.graph.neo4j.Subgraph.Ref;
import dev.kiri.planner.access.Groups;
import dev.kiri.planner.observed.AccessPolicy;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.stream.Stream;

/** Adds principals, their groups and grants, and policies to an export. */
record Neo4jAccess(Estate estate, Subgraph graph, Groups groups, String source) {
  void addAll() {
    String provenance = Provenance.of(ObservationKind.GROUPS, ObjectId.ROOT);
    for (Observed.Group group : estate.access().groups()) {
      Ref holder = principal(group.name(), provenance);
      Stream.concat(group.users().stream(), group.groups().stream())
          .forEach(member -> graph.link(
              principal(member, provenance), Neo4jRelationship.MEMBER_OF, holder, provenance));
    }
    addPolicies(ObjectId.ROOT);
    estate.all().flatMap(dataset -> Stream.ofNullable(dataset.place())).forEach(place -> {
      for (Observed.Grant grant : estate.access().grantsOn(place)) {
        // Its grants keep a principal in the graph, so it needs no read of its own.
        graph
            .link(
                principal(grant.principal(), Provenance.CONTRACTS),
                Neo4jRelationship.GRANTED,
                Neocarta.refAt(place),
                Provenance.of(ObservationKind.GRANTS, place))
            .with("privileges", grant.privileges());
      }
      addPolicies(place);
    });
  }

  private void addPolicies(ObjectId place) {
    String provenance = Provenance.of(ObservationKind.POLICIES, place);
    for (AccessPolicy policy : estate.access().policiesOn(place)) {
      Ref ref = Neocarta.verbatim(
          Neo4jLabel.POLICY, "policy:" + source + ":" + StoredAccess.idOf(place, policy));
      graph
          .node(ref, provenance)
          .with("name", policy.name())
          .with("kind", Names.fold(policy.type().name()))
          .with("applies_to", policy.to())
          .with("exempts", policy.except())
          .with("table_condition", policy.when())
          .with(
              "column_conditions",
              policy.matches().stream().map(AccessPolicy.Match::condition).toList())
          .with("function", policy.function());
      if (!place.equals(ObjectId.ROOT)) {
        graph.link(Neocarta.refAt(place), Neo4jRelationship.HAS_POLICY, ref, provenance);
      }
    }
  }

  private Ref principal(String name, String provenance) {
    Ref ref =
        Neocarta.verbatim(Neo4jLabel.PRINCIPAL, "principal:" + source + ":" + groups.keyOf(name));
    graph
        .node(ref, provenance)
        .with("name", name)
        .with("kind", groups.isGroup(name) ? "group" : "user");
    return ref;
  }
}
