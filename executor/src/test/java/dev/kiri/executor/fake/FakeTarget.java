package dev.kiri.executor.fake;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.kiri.contracts.Structure;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.contracts.naming.Urns;
import dev.kiri.executor.live.AccessReader;
import dev.kiri.executor.live.Check;
import dev.kiri.executor.live.ListedObject;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.live.ReadOptions;
import dev.kiri.executor.live.Target;
import dev.kiri.executor.live.TargetException;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.planner.live.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A catalog in memory, which takes each change as a call of its own. Its catalogs and schemas are
 * those that have held a table.
 */
public final class FakeTarget implements Target {
  private final Map<ObjectId, Map<Key, String>> values = new TreeMap<>();
  private final Map<ObjectId, Map<String, String>> columns = new HashMap<>();
  private final Map<String, ObjectId> idsByPath = new HashMap<>();
  private final Map<ObjectId, TargetException.Reason> refusedReads = new HashMap<>();
  private final Set<ObjectId> hidden = new HashSet<>();
  private final List<String> sent = new ArrayList<>();
  private Consumer<Call> beforeCall = call -> {};
  private Consumer<Call> afterCall = call -> {};
  private String host = "fake://one";
  private boolean conditional;
  private Optional<AccessReader> access = Optional.empty();

  /** Adds the object, or gives it other columns. */
  public synchronized void create(ObjectId id, Map<String, String> columnTypes) {
    values.putIfAbsent(id, new HashMap<>());
    columns.put(id, new TreeMap<>(columnTypes));
    if (id.kind() == ObjectKind.TABLE) {
      List.of(id.parent(), id.parent().parent()).forEach(parent -> create(parent, Map.of()));
    }
  }

  public synchronized void drop(ObjectId id) {
    values.remove(id);
  }

  public synchronized boolean holds(ObjectId id) {
    return values.containsKey(id);
  }

  /** An edit by someone else. Null removes the value. */
  public synchronized void set(ObjectId id, Key key, String value) {
    values
        .get(id)
        .compute(key, (unused, before) -> "".equals(value) && key.isComment() ? null : value);
  }

  public synchronized Map<Key, String> values(ObjectId id) {
    return Map.copyOf(values.get(id));
  }

  /** Leaves the object out of listings. */
  public synchronized void hide(ObjectId id) {
    hidden.add(id);
  }

  /** Fails each read of the object or, given a listing, of that listing. */
  public synchronized void refuseReads(ObjectId id, TargetException.Reason reason) {
    refusedReads.put(id, reason);
  }

  public void refuseCalls(Predicate<Key> matching, TargetException.Reason reason) {
    beforeEachCall(call -> {
      if (matching.test(call.changes().get(0).key())) {
        throw new TargetException(reason, "refused");
      }
    });
  }

  public synchronized void beforeEachCall(Consumer<Call> action) {
    beforeCall = action;
  }

  /** What the action throws stands for a reply that was lost. */
  public synchronized void afterEachCall(Consumer<Call> action) {
    afterCall = action;
  }

  public synchronized void answerAccessWith(AccessReader reader) {
    access = Optional.of(reader);
  }

  @Override
  public synchronized Optional<AccessReader> access() {
    return access;
  }

  public synchronized void moveTo(String otherHost) {
    host = otherHost;
  }

  /** From now on a call conflicts if its value has moved, as on a server that checks etags. */
  public synchronized void makeConditional() {
    conditional = true;
  }

  /** The calls since the last time, refused ones included, each as "object[#column] field". */
  public synchronized List<String> takeSent() {
    List<String> taken = List.copyOf(sent);
    sent.clear();
    return taken;
  }

  @Override
  public synchronized String host() {
    return host;
  }

  @Override
  public Dialect dialect() {
    return new PlainDialect();
  }

  @Override
  public Set<ObjectKind> kinds() {
    return Set.of(
        ObjectKind.CATALOG,
        ObjectKind.SCHEMA,
        ObjectKind.TABLE,
        ObjectKind.LINEAGE,
        ObjectKind.SOURCE);
  }

  @Override
  public void list(ObjectId parent, ObjectKind kind, Consumer<ListedObject> each) {
    visible(parent, kind).forEach(id -> each.accept(ListedObject.named(id, this)));
  }

  private synchronized List<ObjectId> visible(ObjectId parent, ObjectKind kind) {
    requireReadable(parent.as(ObjectKind.LISTING));
    return values.keySet().stream()
        .filter(
            id -> id.kind() == kind && id.andOutwards().contains(parent) && !hidden.contains(id))
        .toList();
  }

  @Override
  public synchronized Optional<LiveObject> read(ObjectId id, ReadOptions options) {
    requireReadable(id);
    if (!holds(id)) {
      return Optional.empty();
    }
    String path = "/" + id.kind().label() + "/" + id;
    idsByPath.put(path, id);
    LiveState state = LiveState.of(
        id,
        values(id),
        Structure.ofTypes(columns.get(id)),
        Storage.of("MANAGED", "DELTA", ""),
        Map.of());
    return Optional.of(
        new Reading(state, path, id.kind() == ObjectKind.SOURCE ? fedBy(id) : List.of()));
  }

  private List<ObjectId> fedBy(ObjectId source) {
    return values.keySet().stream()
        .filter(id -> id.kind() == ObjectKind.TABLE
            && values(id).keySet().containsAll(values(source).keySet()))
        .toList();
  }

  private void requireReadable(ObjectId id) {
    if (refusedReads.containsKey(id)) {
      throw new TargetException(refusedReads.get(id), "cannot read " + id);
    }
  }

  @Override
  public synchronized void send(Call call) {
    ObjectId id = idsByPath.get(call.path());
    Change change = call.changes().get(0);
    Key key = change.key();
    sent.add(Urns.ofColumn(id.name(), key.column()) + " " + key.field());
    beforeCall.accept(call);
    if (conditional && !key.same(change.before(), values(id).get(key))) {
      throw new TargetException(TargetException.Reason.CONFLICT, "it has moved");
    }
    set(id, key, change.after());
    boolean standsApart = id.kind() == ObjectKind.LINEAGE || id.kind() == ObjectKind.SOURCE;
    if (standsApart && values(id).isEmpty()) {
      drop(id);
    }
    afterCall.accept(call);
  }

  @Override
  public synchronized boolean isConditional(Call call) {
    return conditional;
  }

  @Override
  public synchronized void examine(
      Collection<ObjectId> ids, Map<ObjectId, String> principals, Consumer<Check> checks) {
    for (ObjectId id : ids) {
      checks.accept(Check.attempt(id.name(), () -> {
        requireReadable(id);
        return Check.of(id.name(), Check.Status.OK, principals.getOrDefault(id, ""));
      }));
    }
  }

  @Override
  public Lacking lacks() {
    return new Lacking(Set.of(), "");
  }

  @Override
  public String metastoreId() {
    return "";
  }

  @Override
  public void close() {}

  /** An object as it was when it was read. */
  public record Reading(LiveState state, String path, List<ObjectId> dependents)
      implements LiveObject, CallRenderer {
    @Override
    public CallRenderer renderer() {
      return this;
    }

    @Override
    public Optional<Obstacle> obstacleTo(Change change) {
      return Optional.empty();
    }

    @Override
    public List<Call> render(List<Step> steps) {
      return steps.stream()
          .flatMap(step -> step.changes().stream()
              .map(change ->
                  new Call(step.kind(), "POST", path, NullNode.getInstance(), List.of(change))))
          .toList();
    }
  }

  private record PlainDialect() implements Dialect {
    @Override
    public boolean takesTags(ObjectKind kind) {
      return kind == ObjectKind.TABLE || kind == ObjectKind.SCHEMA;
    }

    @Override
    public ObjectId stored(ObjectId name) {
      return name;
    }

    @Override
    public String legalTagKey(String key) {
      return key;
    }

    @Override
    public Optional<TagLimits> sharedTagLimits() {
      return Optional.empty();
    }

    @Override
    public boolean countsAsTag(String property) {
      return false;
    }

    @Override
    public boolean typesDiffer(String declared, String live) {
      return !declared.equals(live);
    }
  }
}
