package dev.kiri.targets.databricks;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.naming.Urns;
import dev.kiri.planner.Call;
import dev.kiri.planner.CallKind;
import dev.kiri.planner.Change;
import dev.kiri.planner.CommaList;
import dev.kiri.planner.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renders one table's lineage changes. An edge is written only after all that it needs, so a change
 * is true once its call has landed.
 */
final class LineageCalls {
  private final TableLineage live;
  private final Map<String, ExternalEdge> inflows;
  private final SortedMap<Key, String> values;
  private final Map<Key, String> flaws;
  private @Nullable ExternalObject object;
  private @Nullable ExternalEdge outflow;

  private final Set<Key> asked;

  /** The calls that write the object or its edge into the table. */
  private final Set<Call> linking = new HashSet<>();

  /** The keys are all those that the table's plan changes. */
  LineageCalls(TableLineage live, Set<Key> asked) {
    this.asked = asked;
    this.live = live;
    this.inflows = new HashMap<>(live.inflows());
    this.values = new TreeMap<>(live.values());
    this.flaws = new HashMap<>(live.flaws());
    this.object = live.object();
    this.outflow = live.outflow();
  }

  List<Call> upsert(List<Change> changes) {
    List<Call> edgeCalls = new ArrayList<>();
    byUpstream(changes).forEach((upstream, ofUpstream) -> {
      ExternalEdge edge = edited(upstream, ofUpstream);
      if (!edge.source().isTable()) {
        prepareSource(upstream, edge).ifPresent(edgeCalls::add);
      }
      edgeCalls.addAll(edge.write(
          inflows.put(upstream, edge) != null,
          CallKind.LINEAGE_UPSERT,
          ofUpstream,
          without(upstream)));
    });
    List<Call> calls = new ArrayList<>();
    Set<String> columns = fedColumns();
    if (object != null) {
      columns.addAll(object.columns());
    }
    setObject(columns, CallKind.LINEAGE_UPSERT).ifPresent(calls::add);
    calls.addAll(setOutflow(CallKind.LINEAGE_UPSERT));
    linking.addAll(calls);
    calls.addAll(edgeCalls);
    return withSideEffects(calls, changes);
  }

  List<Call> remove(List<Change> changes) {
    List<Call> calls = new ArrayList<>();
    byUpstream(changes).forEach((upstream, ofUpstream) -> {
      ExternalEdge before = inflows.get(upstream);
      // Otherwise it is an object without edges, which goes below unless it has just been given
      // some.
      if (before == null) {
        return;
      }
      if (ofUpstream.stream().anyMatch(change -> change.key().column() == null)) {
        inflows.remove(upstream);
        calls.add(before.delete(CallKind.LINEAGE_REMOVE, ofUpstream));
      } else {
        ExternalEdge edge = edited(upstream, ofUpstream);
        inflows.put(upstream, edge);
        calls.addAll(edge.write(true, CallKind.LINEAGE_REMOVE, ofUpstream, without(upstream)));
      }
    });
    if (inflows.isEmpty()) {
      return withSideEffects(List.of(requireNonNull(object).delete(changes)), changes);
    }
    if (!calls.isEmpty()) {
      // Before the edges, so that a run cut in between still has their changes to make.
      List<Call> relinking = setOutflow(CallKind.LINEAGE_REMOVE);
      linking.addAll(relinking);
      calls.addAll(0, relinking);
      setObject(fedColumns(), CallKind.LINEAGE_REMOVE).ifPresent(calls::add);
    }
    return withSideEffects(calls, changes);
  }

  /**
   * Lists what else the calls change, since an edge is written and deleted whole: its column
   * mappings go with it, a mapping brings it along, and mending the edge into the table relinks all
   * the others.
   */
  private List<Call> withSideEffects(List<Call> calls, List<Change> changes) {
    changes.forEach(this::note);
    TableLineage result = live.with(inflows.isEmpty() ? null : object, inflows, outflow);
    Map<Key, String> after = result.values();
    Set<Key> stillFlawed = result.flaws().keySet();
    SortedSet<Key> keys = new TreeSet<>(values.keySet());
    keys.addAll(after.keySet());
    keys.removeIf(key -> asked.contains(key)
        || (Objects.equals(values.get(key), after.get(key))
            && (!flaws.containsKey(key) || stillFlawed.contains(key)))
        || key.name().equals(objectEnd().name()));
    List<Call> listed = new ArrayList<>(calls);
    for (Key key : keys) {
      Change effect = changeTo(key, after.get(key));
      boolean relinks = effect.before() != null && !effect.removes();
      int at = IntStream.range(0, calls.size())
          .filter(index -> relinks
              ? linking.contains(calls.get(index))
              : calls.get(index).changes().stream()
                  .anyMatch(change -> change.key().name().equals(key.name())))
          .max()
          .orElse(calls.size() - 1);
      Call cause = listed.get(at);
      List<Change> all =
          Stream.concat(cause.changes().stream(), Stream.of(effect)).toList();
      listed.set(at, cause.withChanges(all));
      note(effect);
    }
    return listed;
  }

  private ExternalEdge edited(String upstream, List<Change> changes) {
    ExternalEdge before = inflows.get(upstream);
    SortedMap<String, SortedSet<String>> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (before != null) {
      columns.putAll(before.columns());
    }
    TableLineage.UpstreamTable table = live.upstreamTables().get(upstream);
    for (Change change : changes) {
      if (change.key().column() != null) {
        columns.compute(
            change.key().column(),
            (column, old) -> change.removes()
                ? null
                : CommaList.split(change.after()).stream()
                    .map(name -> table == null ? name : TableLineage.spell(name, table.columns()))
                    .collect(Collectors.toCollection(TreeSet::new)));
      }
    }
    ExternalEdge.End source = Urns.isUrn(upstream)
        ? ExternalEdge.End.of(ExternalObject.ofSource(upstream, live.mark(), Set.of()))
        : ExternalEdge.End.table(upstream);
    return new ExternalEdge(before == null ? source : before.source(), objectEnd(), columns);
  }

  /**
   * Tables that share a source each render the same call for it, so their order does not matter.
   */
  private Optional<Call> prepareSource(String urn, ExternalEdge edge) {
    ExternalObject existing = live.sources().get(urn);
    Set<String> columns = new HashSet<>(live.declaredColumnsOf(urn));
    edge.columns().values().forEach(columns::addAll);
    if (existing != null) {
      columns.addAll(existing.columns());
    }
    return ExternalObject.ofSource(urn, live.mark(), columns)
        .callToReplace(existing, CallKind.LINEAGE_UPSERT);
  }

  private Optional<Call> setObject(Set<String> columns, CallKind kind) {
    ExternalObject before = object;
    object = live.objectWith(columns);
    // An object without edges reads as lineage of its own.
    List<Change> bare = before == null
        ? List.of(Change.of(Key.lineage(null, object.name()), null, object.name()))
        : List.of();
    return object.callToReplace(before, kind).map(call -> call.withInterim(bare));
  }

  private List<Call> setOutflow(CallKind kind) {
    ExternalEdge before = outflow;
    ExternalEdge edge = new ExternalEdge(
        objectEnd(), ExternalEdge.End.table(live.table().toString()), new TreeMap<>());
    fedColumns().stream()
        .filter(live.columns()::contains)
        .forEach(column -> edge.columns().put(column, new TreeSet<>(Set.of(column))));
    outflow = edge;
    return edge.equals(before)
        ? List.of()
        : edge.write(before != null, kind, List.of(), everything());
  }

  /** What is gone while the edge from an upstream is being replaced. */
  private List<Change> without(String upstream) {
    return everything().stream()
        .filter(change -> change.key().name().equals(upstream))
        .toList();
  }

  /** All is cut off while the edge into the table is being replaced. */
  private List<Change> everything() {
    return values.keySet().stream().map(key -> changeTo(key, null)).toList();
  }

  private Change changeTo(Key key, @Nullable String value) {
    return Change.of(key, values.get(key), value).withFlaw(flaws.get(key));
  }

  private void note(Change made) {
    values.compute(made.key(), (key, before) -> made.after());
    flaws.remove(made.key());
  }

  private Set<String> fedColumns() {
    return inflows.values().stream()
        .flatMap(edge -> edge.columns().keySet().stream())
        .map(column -> TableLineage.spell(column, live.columns()))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private ExternalEdge.End objectEnd() {
    return ExternalEdge.End.of(live.objectWith(Set.of()));
  }

  private static SortedMap<String, List<Change>> byUpstream(List<Change> changes) {
    return changes.stream()
        .collect(Collectors.groupingBy(
            change -> change.key().name(), TreeMap::new, Collectors.toList()));
  }
}
