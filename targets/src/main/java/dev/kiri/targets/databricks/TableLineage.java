package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNullElse;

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
    ReadOptions need,
    @Nullable ExternalObject object,
    Map<String, ExternalEdge> inflows,
    @Nullable ExternalEdge outflow,
    Map<String, ExternalObject> sources,
    Map<String, UpstreamTable> upstreamTables) {
  static final String UNLINKED = " (not linked to the table)";

  /** An upstream table's columns, or why no edge can start from it. */
  record UpstreamTable(Set<String> columns, @Nullable Obstacle obstacle) {}

  static TableLineage none(
      ObjectId table,
      Set<String> columns,
      String mark,
      ReadOptions need,
      Map<String, ExternalObject> sources) {
    return new TableLineage(table, columns, mark, need, null, Map.of(), null, sources, Map.of());
  }

  TableLineage knowing(Map<String, UpstreamTable> tables) {
    return new TableLineage(table, columns, mark, need, object, inflows, outflow, sources, tables);
  }

  TableLineage with(
      @Nullable ExternalObject newObject,
      Map<String, ExternalEdge> newInflows,
      @Nullable ExternalEdge newOutflow) {
    return new TableLineage(
        table, columns, mark, need, newObject, newInflows, newOutflow, sources, upstreamTables);
  }

  /**
   * An edge that does not reach the table, or is still another project's, gets a value that no
   * contract declares, so that it is written again.
   */
  Map<Key, String> values() {
    if (object == null) {
      return Map.of();
    }
    if (inflows.isEmpty()) {
      return Map.of(Key.lineage(null, object.name()), object.name());
    }
    String flaw = object.mark().equals(mark) ? "" : " (declared by " + object.mark() + ")";
    Set<String> linked = outflow == null ? Set.of() : outflow.columns().keySet();
    Map<Key, String> values = new HashMap<>();
    inflows.forEach((upstream, edge) -> {
      values.put(Key.lineage(null, upstream), upstream + flaw + (outflow == null ? UNLINKED : ""));
      edge.columns()
          .forEach((column, feeding) -> values.put(
              Key.lineage(spell(column, columns), upstream),
              CommaList.join(feeding.stream()
                      .map(name -> spell(name, declaredColumnsOf(upstream)))
                      .toList())
                  + (linked.stream().anyMatch(column::equalsIgnoreCase) ? "" : UNLINKED)));
    });
    return values;
  }

  Optional<Obstacle> obstacleTo(Change change) {
    String name = change.key().name();
    String after = requireNonNullElse(change.after(), "");
    boolean flawed = change.key().column() == null ? !after.equals(name) : after.endsWith(UNLINKED);
    if (!change.removes()
        && (flawed || !(Urns.isUrn(name) || ObjectId.parseTable(name).isPresent()))) {
      return Optional.of(new Obstacle.Unsupported(
          "kiri does not restore a half-written edge, or another project's"));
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
            "the upstream table %s has no column '%s'".formatted(change.key().name(), column),
            false));
  }

  /** Whether mending these values leaves the object without edges, so that it is deleted. */
  boolean losesItsObjectTo(List<Key> toConfirm) {
    Set<String> inDoubt = toConfirm.stream()
        .filter(key -> key.isLineage() && key.column() == null)
        .map(Key::name)
        .collect(Collectors.toSet());
    return object != null
        && inDoubt.equals(inflows.isEmpty() ? Set.of(object.name()) : inflows.keySet())
        && inDoubt.stream().noneMatch(need.upstreams()::containsKey);
  }

  /** The table's object as it should be, under the name that it already has. */
  ExternalObject objectWith(Set<String> fed) {
    return object == null
        ? ExternalObject.before(table, mark, fed)
        : new ExternalObject(object.name(), mark, table.toString(), false, fed);
  }

  Set<String> declaredColumnsOf(String upstream) {
    DesiredState.Upstream declared = need.upstreams().get(upstream);
    return declared == null ? Set.of() : declared.columns();
  }

  /** The spelling among the known ones, since Databricks resolves columns ignoring case. */
  static String spell(String column, Set<String> known) {
    return known.contains(column)
        ? column
        : known.stream().filter(column::equalsIgnoreCase).sorted().findFirst().orElse(column);
  }
}
