package dev.kiri.targets.databricks;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import dev.kiri.planner.diff.DesiredState;
import dev.kiri.planner.live.Obstacle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The declared lineage of one table: upstreams, then its object, then the table.
 *
 * @param columns the table's own
 * @param object null if the table has none yet
 * @param inflows by upstream: a three-part name or a source's URN
 * @param outflow from the object to the table
 * @param sources the project's live source objects, by URN
 * @param upstreamTables what was learnt of the tables that changed edges start from
 */
record TableLineage(
    ObjectId table,
    Set<String> columns,
    String mark,
    ReadOptions readOptions,
    @Nullable ExternalObject object,
    Map<String, ExternalEdge> inflows,
    @Nullable ExternalEdge outflow,
    Map<String, ExternalObject> sources,
    Map<String, UpstreamTable> upstreamTables) {

  /** An upstream table's columns, or why no edge can start from it. */
  record UpstreamTable(Set<String> columns, @Nullable Obstacle obstacle) {}

  static TableLineage none(
      ObjectId table,
      Set<String> columns,
      String mark,
      ReadOptions readOptions,
      Map<String, ExternalObject> sources) {
    return new TableLineage(
        table, columns, mark, readOptions, null, Map.of(), null, sources, Map.of());
  }

  TableLineage knowing(Map<String, UpstreamTable> tables) {
    return new TableLineage(
        table, columns, mark, readOptions, object, inflows, outflow, sources, tables);
  }

  TableLineage with(
      @Nullable ExternalObject object,
      Map<String, ExternalEdge> inflows,
      @Nullable ExternalEdge outflow) {
    return new TableLineage(
        table, columns, mark, readOptions, object, inflows, outflow, sources, upstreamTables);
  }

  /** An object without edges reads as lineage of its own, so that it is removed. */
  Map<Key, String> values() {
    if (object != null && inflows.isEmpty()) {
      return Map.of(Key.lineage(null, object.name()), object.name());
    }
    Map<Key, String> values = new HashMap<>();
    inflows.forEach((upstream, edge) -> {
      values.put(Key.lineage(null, upstream), upstream);
      edge.columns()
          .forEach((column, feeding) -> values.put(
              Key.lineage(spell(column, columns), upstream),
              CommaList.join(feeding.stream()
                  .map(name -> spell(name, declaredColumnsOf(upstream)))
                  .toList())));
    });
    return values;
  }

  /** The values that are still another project's or do not reach the table, each with why. */
  Map<Key, String> flaws() {
    if (object == null || inflows.isEmpty()) {
      return Map.of();
    }
    Map<Key, String> flaws = new HashMap<>();
    for (Key key : values().keySet()) {
      String column = key.column();
      if (column == null && !object.mark().equals(mark)) {
        flaws.put(key, "the edge was declared by the project " + object.mark());
      } else if (outflow == null
          || (column != null
              && outflow.columns().keySet().stream().noneMatch(column::equalsIgnoreCase))) {
        flaws.put(key, "the edge is half written and does not reach the table");
      }
    }
    return flaws;
  }

  Optional<Obstacle> obstacleTo(Change change) {
    String name = change.key().name();
    if (!change.removes() && !Urns.isUrn(name) && ObjectId.parseTable(name).isEmpty()) {
      return Optional.of(new Obstacle.Unsupported("kiri does not restore a half-written edge"));
    }
    UpstreamTable upstream = upstreamTables.get(name);
    if (change.removes()) {
      // The edge from a table that kiri may not see can be hidden too, and must not go with the
      // object.
      return upstreamTables.values().stream()
          .flatMap(table -> Stream.ofNullable(table.obstacle()))
          .filter(Obstacle.Unread.class::isInstance)
          .findFirst();
    }
    if (upstream == null) {
      return Optional.empty();
    }
    if (upstream.obstacle() != null || change.key().column() == null) {
      return Optional.ofNullable(upstream.obstacle());
    }
    return CommaList.split(change.after()).stream()
        .filter(column -> upstream.columns().stream().noneMatch(column::equalsIgnoreCase))
        .findFirst()
        .map(column -> new Obstacle.Unbuilt(
            "the upstream table %s has no column '%s'".formatted(name, column), false));
  }

  /** Whether mending these values leaves the object without edges, so that it is deleted. */
  boolean losesItsObjectTo(List<Key> toConfirm) {
    Set<String> inDoubt = toConfirm.stream()
        .filter(key -> key.isLineage() && key.column() == null)
        .map(Key::name)
        .collect(Collectors.toSet());
    return object != null
        && inDoubt.equals(inflows.isEmpty() ? Set.of(object.name()) : inflows.keySet())
        && inDoubt.stream().noneMatch(readOptions.upstreams()::containsKey);
  }

  /** The table's object as it should be, under the name that it already has. */
  ExternalObject objectWith(Set<String> fed) {
    return object == null
        ? ExternalObject.before(table, mark, fed)
        : new ExternalObject(object.name(), mark, table.toString(), false, fed);
  }

  Set<String> declaredColumnsOf(String upstream) {
    DesiredState.Upstream declared = readOptions.upstreams().get(upstream);
    return declared == null ? Set.of() : declared.columns();
  }

  /** The spelling among the known ones, since Databricks resolves columns ignoring case. */
  static String spell(String column, Set<String> known) {
    return known.contains(column)
        ? column
        : known.stream().filter(column::equalsIgnoreCase).sorted().findFirst().orElse(column);
  }
}
