package dev.kiri.targets.probe;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table under a probe. It notes each key before writing it, so that all can be put back. */
public final class ScratchTable {
  private final AnnotationAccess annotations;
  private final AnnotationAccess lineage;
  private final LiveState found;
  private final Consumer<String> log;

  /** Comments as they were before any probe. */
  private final Map<Key, String> originals = new HashMap<>();

  /** The keys that may hold a value of a probe's. */
  private final Set<Key> touched = new TreeSet<>();

  private final Set<Key> proven = new HashSet<>();
  private boolean lineageTouched;

  /** Lineage has a connection of its own, so that failing to read it hinders nothing else. */
  ScratchTable(
      AnnotationAccess annotations,
      AnnotationAccess lineage,
      LiveState found,
      Consumer<String> log) {
    this.annotations = annotations;
    this.lineage = lineage;
    this.found = found;
    this.log = log;
  }

  public ObjectId name() {
    return found.id();
  }

  public LiveState found() {
    return found;
  }

  /** The first two columns that every API can name. No other is written to. */
  public List<String> columns() {
    return found.columnTypes().keySet().stream()
        .filter(column -> !column.contains(".") && !column.contains("${"))
        .limit(2)
        .toList();
  }

  /** The comment that was found, with this text added. */
  public String commentWith(@Nullable String column, String text) {
    return ProbeValues.comment(originals.get(Key.comment(column)), text);
  }

  /** An edge from a made-up source, and a column's if the table has one. */
  public Map<Key, String> edges() {
    String source = ProbeValues.sourceOf(name());
    Map<Key, String> edges = new TreeMap<>(Map.of(Key.lineage(null, source), source));
    columns().stream()
        .limit(1)
        .forEach(column -> edges.put(Key.lineage(column, source), ProbeValues.SOURCE_COLUMN));
    return edges;
  }

  /** Whether a value of this key has been written, read back and removed. */
  public boolean isProven(Key key) {
    return proven.contains(key);
  }

  /** Writes the values, which are all of one aspect, reads them back and removes them. */
  public Verdict roundTrip(Map<Key, String> values) {
    return whileHolding(values, () -> {
      restore();
      proven.addAll(values.keySet());
      return Verdict.ok("written, read back and removed");
    });
  }

  /** Writes the values and, if they read back as written, goes on with an experiment. */
  public Verdict whileHolding(Map<Key, String> values, Supplier<Verdict> then) {
    Key first = values.keySet().iterator().next();
    AnnotationAccess access = accessTo(first);
    LiveObject table = access.readToWrite();
    Map<Key, String> before = valuesOf(table, values.keySet());
    if (first.isLineage() && before.keySet().stream().anyMatch(Key::isLineage)) {
      return Verdict.skipped("needs a table without declared lineage");
    }
    List<Change> changes = new TreeMap<>(values)
        .entrySet().stream()
            // Writing the owner that was just read hands the table to nobody.
            .map(value -> Change.of(
                value.getKey(),
                before.get(value.getKey()),
                value.getKey().equals(Key.OWNER)
                    ? requireNonNull(before.get(Key.OWNER))
                    : value.getValue()))
            .toList();
    Optional<Obstacle> obstacle = changes.stream()
        .flatMap(change -> table.renderer().obstacleTo(change).stream())
        .findFirst();
    if (obstacle.isPresent()) {
      log.accept(String.valueOf(obstacle.get().findingFor(changes.get(0)).reason()));
      return Verdict.skipped(
          obstacle.get() instanceof Obstacle.Unsupported
              ? "the target cannot take it on this table"
              : "a push would be blocked too, as without a warehouse or a grant");
    }
    values.keySet().forEach(this::willWrite);
    access.write(table, changes);
    Map<Key, String> after = valuesOf(access.read(), values.keySet());
    if (values.entrySet().stream()
        .allMatch(value -> value.getValue().equals(after.get(value.getKey())))) {
      return then.get();
    }
    return Verdict.failed(
        values.keySet().stream().allMatch(key -> key.same(before.get(key), after.get(key)))
            ? "accepted, but nothing changed"
            : "accepted, but read back differently");
  }

  /** To be called before a request of an experiment's own that may change this key. */
  public void willWrite(Key key) {
    if (!key.equals(Key.OWNER) && !key.equals(Key.MARK)) {
      touched.add(key);
      lineageTouched |= key.isLineage();
    }
  }

  public @Nullable String read(Key key) {
    return valuesOf(accessTo(key).read(), Set.of(key)).get(key);
  }

  /** Learns what the table held before any probe, and what a killed one has left on it. */
  void takeStock() {
    Set<Key> tags = new HashSet<>(Set.of(Key.tag(null, ProbeValues.TAG)));
    columns().forEach(column -> tags.add(Key.tag(column, ProbeValues.TAG)));
    valuesOf(annotations.read(), tags).forEach((key, value) -> {
      if (key.aspect() == Aspect.COMMENTS || tags.contains(key)) {
        String original = ProbeValues.original(key, value);
        if (original != null) {
          originals.put(key, original);
        }
        if (!value.equals(original)) {
          touched.add(key);
        }
      }
    });
  }

  boolean wasLineageTouched() {
    return lineageTouched;
  }

  Set<Key> touched() {
    return Set.copyOf(touched);
  }

  /** Puts back all but the mark. One key's failure does not stop the others, and is thrown last. */
  void restore() {
    List<TargetException> failures = new ArrayList<>();
    for (Key key : List.copyOf(touched)) {
      try {
        restore(key);
        touched.remove(key);
      } catch (TargetException failure) {
        failures.add(failure);
      }
    }
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  private void restore(Key key) {
    AnnotationAccess access = accessTo(key);
    LiveObject table = access.read();
    List<Change> changes = undoing(key, table);
    // As when a killed probe had a warehouse, and this one has none.
    if (changes.stream().anyMatch(change -> table.renderer().obstacleTo(change).isPresent())) {
      throw TargetException.failed("a removal is blocked, as without a warehouse");
    }
    if (!changes.isEmpty()) {
      access.write(table, changes);
      if (!undoing(key, access.read()).isEmpty()) {
        throw TargetException.failed("a removal was accepted, and did not take effect");
      }
    }
  }

  private List<Change> undoing(Key key, LiveObject table) {
    boolean taken = ProbeValues.isAProjects(table.state());
    Map<Key, String> values = valuesOf(table, Set.of(key));
    // A half-written edge reads under another name, and the table had no lineage of kiri's before.
    Stream<Key> keys = key.isLineage()
        ? values.keySet().stream()
            .filter(edge -> edge.isLineage() && (!taken || edge.name().equals(key.name())))
        : Stream.of(key).filter(own -> !taken || holdsTrace(own, values.get(own)));
    return keys.sorted()
        .filter(each -> !each.same(values.get(each), originals.get(each)))
        .map(each -> Change.of(each, values.get(each), originals.get(each)))
        .toList();
  }

  private static boolean holdsTrace(Key key, @Nullable String value) {
    return value != null && !value.equals(ProbeValues.original(key, value));
  }

  /** Columns' tags are read only where asked for, since each can take a request. */
  private Map<Key, String> valuesOf(LiveObject table, Set<Key> keys) {
    Map<Key, String> values = new HashMap<>(table.state().values());
    if (keys.stream().anyMatch(key -> key.isTag() && key.column() != null)) {
      values.putAll(annotations.target().reread(name(), keys).values());
    }
    return values;
  }

  private AnnotationAccess accessTo(Key key) {
    return key.isLineage() ? lineage : annotations;
  }
}
