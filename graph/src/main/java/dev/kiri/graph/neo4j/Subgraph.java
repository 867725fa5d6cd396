package dev.kiri.graph.neo4j;

import static java.util.stream.Collectors.joining;

import dev.kiri.contracts.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The nodes and relationships of one export, before any is written. */
final class Subgraph {
  /**
   * Names a node.
   *
   * @param subject what it stands for, as spelt before its id was normalised
   */
  record Ref(Neo4jLabel label, String id, String subject) {
    Ref child(Neo4jLabel childLabel, String name) {
      return new Ref(childLabel, id + "." + Ids.name(name), subject + "." + name);
    }
  }

  /** What a node or relationship holds. An empty value is kept as null, to clear an earlier one. */
  static final class Item {
    final String provenance;
    final Map<String, @Nullable Object> properties = new TreeMap<>();

    private Item(String provenance) {
      this.provenance = provenance;
    }

    Item with(String key, @Nullable Object value) {
      properties.put(key, "".equals(value) ? null : value);
      return this;
    }
  }

  record Relationship(Ref from, Neo4jRelationship link, Ref to) {}

  final Map<Ref, Item> nodes = new LinkedHashMap<>();
  final Map<Relationship, Item> relationships = new LinkedHashMap<>();

  Item node(Ref ref, String provenance) {
    return nodes.computeIfAbsent(ref, absent -> new Item(provenance));
  }

  Item link(Ref from, Neo4jRelationship link, Ref to, String provenance) {
    return relationships.computeIfAbsent(
        new Relationship(from, link, to), absent -> new Item(provenance));
  }

  /** Two things with one id would silently become one node. */
  void requireDistinctIds() {
    Map<String, Ref> seen = new HashMap<>();
    List<String> collisions = new ArrayList<>();
    for (Ref ref : nodes.keySet()) {
      Ref other = seen.putIfAbsent(ref.label().text + " " + ref.id(), ref);
      if (other != null) {
        collisions.add("'%s' and '%s' would both be the %s '%s'"
            .formatted(other.subject(), ref.subject(), ref.label().text, ref.id()));
      }
    }
    if (!collisions.isEmpty()) {
      throw new UsageException(
          "nothing was exported, as neocarta's ids ignore case and turn spaces and hyphens into '_': %s%s; rename one of each pair"
              .formatted(
                  collisions.stream().limit(5).collect(joining("; ")),
                  collisions.size() > 5 ? "; and %d more".formatted(collisions.size() - 5) : ""));
    }
  }
}
