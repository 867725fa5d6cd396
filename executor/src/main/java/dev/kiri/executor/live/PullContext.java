package dev.kiri.executor.live;

import static dev.kiri.executor.live.TargetException.runUnlessForbidden;

import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.planner.observed.CoverageGap;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.ObservationKind;
import dev.kiri.planner.observed.Observed;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Gathers what a pull finds, and runs its reads in parallel. */
public final class PullContext {
  private final PullScope request;
  private final Set<ObservationKind> lacking;
  private final Consumer<Runnable> workers;
  private final Consumer<Observed> sink;
  private final Set<ObservationId> seen = ConcurrentHashMap.newKeySet();
  private final Set<ObservationId> emptied = ConcurrentHashMap.newKeySet();
  private final Set<CoverageGap> unread = ConcurrentHashMap.newKeySet();

  public PullContext(
      PullScope request,
      Target.Lacking lacking,
      Consumer<Runnable> workers,
      Consumer<Observed> sink) {
    this.request = request;
    this.lacking = lacking.kinds();
    this.workers = workers;
    this.sink = sink;
    lacking.kinds().forEach(source -> notRead(source, ObjectId.ROOT, lacking.reason()));
  }

  public PullScope request() {
    return request;
  }

  public boolean wants(ObservationKind source) {
    return request.sources().contains(source) && !lacking.contains(source);
  }

  public void found(Observed observed) {
    ObservationId item = ObservationId.of(observed);
    boolean empty =
        (observed instanceof Observed.Tags tags && tags.assignments().isEmpty())
            || (observed instanceof Observed.Policies policies
                && policies.policies().isEmpty());
    if (empty && item.place().kind() != ObjectKind.TABLE && wants(observed.source())) {
      emptied.add(item);
    }
    // A table outside a wrapper is not the target's, and can still feed one that is.
    boolean excluded = request.excludes(item.place())
        || (item.upstream() != null && request.exclusions().list(item.upstream()));
    if (wants(observed.source()) && !empty && !excluded && seen.add(item)) {
      sink.accept(observed);
    }
  }

  /**
   * Runs a read if its first source is wanted. If it is forbidden, all of its sources count as not
   * read there; any other failure ends the pull.
   */
  public void read(ObjectId place, List<ObservationKind> sources, Runnable read) {
    if (wants(sources.get(0))) {
      workers.accept(() -> readNow(place, sources, read));
    }
  }

  /** The same, on this thread. */
  public void readNow(ObjectId place, List<ObservationKind> sources, Runnable read) {
    if (wants(sources.get(0)) && !request.excludes(place)) {
      runUnlessForbidden(
          read,
          reason -> sources.stream()
              .filter(this::wants)
              .forEach(source -> notRead(source, place, reason)));
    }
  }

  public void notRead(ObservationKind source, ObjectId place, String reason) {
    if (request.sources().contains(source)) {
      unread.add(new CoverageGap(source, place, reason));
    }
  }

  public Set<ObservationId> seen() {
    return seen;
  }

  /**
   * What was read around tables and found to be empty. A pull of one schema reads its catalog too.
   */
  public Set<ObservationId> emptied() {
    return emptied;
  }

  public List<CoverageGap> unread() {
    return unread.stream()
        .sorted(Comparator.comparing(CoverageGap::source)
            .thenComparing(CoverageGap::place)
            .thenComparing(CoverageGap::reason))
        .toList();
  }
}
