package dev.kiri.cli.run;

import dev.kiri.catalog.StoredObservations;
import dev.kiri.catalog.VerifyOutcome;
import dev.kiri.catalog.VerifyScope;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.Selection;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.observed.EvictionRule;
import dev.kiri.planner.observed.ObservationId;
import dev.kiri.planner.observed.Observed;
import dev.kiri.planner.observed.PullCoverage;
import dev.kiri.planner.observed.Sighting;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Records in the graph what a verify reads and finds. Thread-safe. */
public final class VerifyRecord implements AutoCloseable {
  private final StoredObservations state;
  private final TargetSession remote;
  private final Selection selection;
  private final ObservationBuffer intake;
  private final Map<ObservationId, String> stored;
  private final Set<ObservationId> forgotten = ConcurrentHashMap.newKeySet();
  private final Set<ObjectId> read = ConcurrentHashMap.newKeySet();
  private final Set<ObjectId> marked = ConcurrentHashMap.newKeySet();

  public VerifyRecord(OpenProject workspace, TargetSession remote, Selection selection) {
    this.state = new StoredObservations(workspace.database(), remote.config().name());
    this.remote = remote;
    this.selection = selection;
    this.stored = selection.scansCatalog() ? state.hashes() : state.hashesOf(selection.wanted());
    this.intake = new ObservationBuffer(stored);
  }

  public void add(LiveObject table) {
    Sighting sighting = table.sighting();
    Observed.Tags tags = sighting.tags();
    read.add(sighting.table().place());
    if (remote.policy().mark().equals(table.state().mark())) {
      marked.add(sighting.table().place());
    }
    intake.add(new StoredHistory(state).addTo(sighting.table()));
    if (tags != null && !tags.assignments().isEmpty()) {
      intake.add(tags);
    } else if (tags != null && stored.containsKey(ObservationId.of(tags))) {
      forgotten.add(ObservationId.of(tags));
    }
  }

  public void save(Planned planned, Filter filter) {
    Set<ObjectId> absent = new HashSet<>();
    for (ObjectPlan plan : planned.plans()) {
      boolean unreadable =
          plan.unresolved().stream().anyMatch(finding -> finding.kind() == Finding.Kind.UNREADABLE);
      if (!unreadable && plan.sourceUrn() != null && !read.contains(plan.table())) {
        absent.add(plan.table());
      }
    }
    if (absent.stream().map(ObservationId::of).anyMatch(stored::containsKey)) {
      // A narrow run knows too little of what else is stored about the table.
      (selection.scansCatalog() ? stored : state.hashes())
          .keySet().stream()
              .filter(new EvictionRule(Set.of(), PullCoverage.NONE, absent)::forgets)
              .forEach(forgotten::add);
    }
    state.recordVerify(
        new StoredObservations.Update(
            remote.target().host(),
            remote.config().type().label(),
            intake.rowsExcept(item -> false),
            forgotten),
        outcomeOf(planned, filter),
        Instant.now());
  }

  private VerifyOutcome outcomeOf(Planned planned, Filter filter) {
    Set<Aspect> aspects = remote.policy().aspects();
    VerifyScope whole = VerifyScope.of(aspects, Set.of());
    // Asking for a table's columns loads its contract again.
    boolean namesColumns =
        filter.references().stream().anyMatch(reference -> reference.column() != null);
    Map<ObjectId, VerifyScope> compared = new HashMap<>();
    for (ObjectId table : selection.tables()) {
      compared.put(
          table,
          namesColumns ? VerifyScope.of(aspects, selection.subject(table).columns()) : whole);
    }
    // A filter can have a marked table read and yet not compared.
    Set<ObjectId> released = new HashSet<>(read);
    released.addAll(selection.wanted());
    released.removeAll(marked);
    released.removeAll(compared.keySet());
    return new VerifyOutcome(
        compared,
        planned.plans(),
        released,
        filter.equals(Filter.NONE),
        aspects,
        remote.config().manage());
  }

  @Override
  public void close() {
    intake.close();
  }
}
