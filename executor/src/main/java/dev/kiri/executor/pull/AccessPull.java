package dev.kiri.executor.pull;

import static dev.kiri.executor.live.TargetException.runUnlessForbidden;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.AccessReader;
import dev.kiri.executor.live.PullContext;
import dev.kiri.executor.live.Target;
import dev.kiri.planner.Key;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Adds grants, policies and groups to a pull. */
final class AccessPull {
  private final Optional<AccessReader> reader;
  private final PullContext context;
  private final Set<ObservationId> refused = ConcurrentHashMap.newKeySet();

  AccessPull(Target target, PullContext context) {
    this.reader = target.access();
    this.context = context;
  }

  void readMetastore() {
    read(
        ObservationKind.POLICIES,
        ObjectId.ROOT,
        access ->
            context.found(new Observed.Policies(ObjectId.ROOT, access.policiesOn(ObjectId.ROOT))));
    context.read(
        ObjectId.ROOT,
        List.of(ObservationKind.GROUPS),
        () -> reader.ifPresent(access -> access.groups().forEach(context::found)));
  }

  /** Call it for a container before anything within it. */
  void read(LiveState object) {
    ObjectId id = object.id();
    String owner = object.values().getOrDefault(Key.OWNER, "");
    read(
        ObservationKind.POLICIES,
        id,
        access -> context.found(new Observed.Policies(id, access.policiesOn(id))));
    read(
        ObservationKind.GRANTS,
        id,
        access -> context.found(new Observed.Grants(id, access.grantsOn(id, owner))));
  }

  /** Both are inherited, so a refusal leaves all within unknown, and asking further is no use. */
  private void read(ObservationKind kind, ObjectId id, Consumer<AccessReader> request) {
    if (context.wants(kind)
        && id.andOutwards().stream()
            .noneMatch(around -> refused.contains(ObservationId.at(kind, around)))) {
      runUnlessForbidden(() -> reader.ifPresent(request), reason -> {
        refused.add(ObservationId.at(kind, id));
        context.notRead(kind, id, reason);
      });
    }
  }
}
