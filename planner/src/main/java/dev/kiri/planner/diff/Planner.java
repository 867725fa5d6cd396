package dev.kiri.planner.diff;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.planner.Call;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.Preconditions;
import dev.kiri.planner.Remainder;
import dev.kiri.planner.Risk;
import dev.kiri.planner.live.CallRenderer;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.Redaction;
import dev.kiri.planner.waiver.ObjectWaivers;
import dev.kiri.planner.waiver.WaiverSubject;
import dev.kiri.planner.waiver.Waivers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plans one table at a time. Thread-safe, and the same inputs give the same plan.
 *
 * @param problems takes those in contracts that show only on this target
 */
public record Planner(
    PlanOptions options, Dialect dialect, Consumer<Problem> problems, Waivers waivers) {

  /** One that knows of no waiver, as an undo must. */
  public Planner(PlanOptions options, Dialect dialect, Consumer<Problem> problems) {
    this(options, dialect, problems, Waivers.NONE);
  }

  /** Compares a table with its contract. */
  public Comparison compare(DesiredState desired, Intent intent, LiveState live) {
    ObjectWaivers applying = waivers.on(desired.waiverSubject());
    String mark = live.mark();
    if (mark != null && !options.claims(mark)) {
      // Nothing of the table is compared, and no waiver can make that pass.
      applying.excuse();
      Change claim = Change.of(Key.MARK, mark, options.mark())
          .withSource(desired.asset().header().at());
      String reason = "another project governs this %s; to claim it, push with --take-over %s"
          .formatted(live.id().kind().label(), mark);
      return Comparison.only(desired.urn(), desired.owner(), Finding.blocked(claim, reason));
    }
    Ownership ownership = new Ownership(live, dialect);
    Comparison comparison = new ContractComparison(desired, intent, options, ownership)
        .run(DesiredValues.of(desired, options, dialect, problems), dialect);
    if (!applying.isEmpty()) {
      // What only a prune would find is still a use for a waiver.
      live.values().keySet().stream()
          .filter(key -> ownership.mayRemove(key) && !comparison.inScope().test(key))
          .forEach(key -> applying.reasonFor(Finding.Kind.EXTRA.label(), key.column()));
    }
    return comparison.with(applying);
  }

  /** Compares a table that is kiri's and that no contract describes with nothing. */
  public Comparison compareExtra(Intent intent, LiveState live) {
    Ownership ownership = new Ownership(live, dialect);
    Predicate<Key> wanted = key -> options.aspects().contains(key.aspect()) && intent.asks(key);
    // The mark goes last, so it stays while a filter hides anything else of kiri's.
    boolean hidesSome = live.values().keySet().stream()
        .anyMatch(key -> ownership.mayRemove(key) && !wanted.test(key));
    Predicate<Key> inScope = key -> wanted.test(key) && !(hidesSome && key.equals(Key.MARK));
    List<Change> differences =
        Diff.between(Map.of(), live, key -> inScope.test(key) && ownership.mayRemove(key)).stream()
            .map(change -> change.withRisk(intent.riskOf(change)))
            .toList();
    String owner = Optional.ofNullable(
            live.values().get(Key.tag(null, options.governance().tagKey(BuiltInTag.OWNER))))
        .map(Redaction::text)
        .orElse(null);
    ObjectWaivers applying = waivers.on(WaiverSubject.undescribed(
        live.id(),
        live.values().get(Key.tag(null, options.governance().tagKey(BuiltInTag.LAYER))),
        live.view()));
    if (differences.isEmpty()
        || (options.prune()
            && applying.reasonFor(Finding.Kind.EXTRA.label(), null).isEmpty())) {
      return Comparison.of(
              null,
              owner,
              differences,
              Set.of(),
              key -> options.prune() && inScope.test(key),
              List.of(),
              intent)
          .with(applying);
    }
    // A waiver on one of its columns tells only under a prune.
    applying.excuse();
    String reason =
        "no contract describes it any more; push with --prune to remove kiri's annotations";
    return Comparison.only(null, owner, Finding.ofObject(Finding.Kind.EXTRA, null, reason))
        .with(applying);
  }

  /** Turns the differences that can be written into calls, and the others into findings. */
  public ObjectPlan plan(Comparison whole, CallRenderer table) {
    Comparison comparison = WaivedChanges.takenFrom(whole, table, dialect);
    ObjectWaivers applying = comparison.waivers();
    Ownership ownership = new Ownership(table.state(), dialect);
    Risks risks = new Risks(options.governance(), ownership);
    WritableChanges writable = new WritableChanges(comparison, table, ownership, options, dialect);
    List<Change> changes = writable.changes.stream().map(risks::assess).toList();
    List<Call> calls = table.render(
        Steps.of(changes, Ledgers.following(changes, ownership, comparison), writable.makingRoom));
    Remainder remainder =
        comparison.remainder().deferring(writable.deferred, List.of()).besides(calls);
    List<Change> deferred = withTheirEdges(remainder.deferred(), table.state().values()).stream()
        .map(risks::assess)
        .toList();
    return new ObjectPlan(
        table.state().id(),
        comparison.sourceUrn(),
        comparison.owner(),
        calls,
        Stream.concat(comparison.findings().stream(), writable.refused.stream())
            .map(applying::applyTo)
            .toList(),
        comparison.intent().isPartial(),
        new Remainder(
            deferred,
            interimOf(deferred, table.state()),
            remainder.drift().stream().map(applying::applyTo).toList(),
            remainder.kept()),
        new Preconditions(table.state().mark(), writable.leftComments, List.of()),
        new Bookkeeping(options.governance(), table.state()).among(whole.differences()));
  }

  /** The plan for a table that the catalog says does not exist. */
  public ObjectPlan absent(DesiredState desired, Intent intent) {
    String kind = desired.id().kind().label();
    if (intent.awaits(null)) {
      List<Change> deferred = new ArrayList<>();
      DesiredValues.of(desired, options, dialect, problems).forEach((key, stated) -> {
        if (desired.passesFilters(key, options)) {
          Risk risk = key.equals(Key.OWNER) ? Risk.TRANSFERS : null;
          deferred.add(new Change(key, null, stated.value(), risk, desired.at(stated.line())));
        }
      });
      return without(
          desired, Finding.Kind.PENDING, "the %s is not built yet".formatted(kind), deferred);
    }
    if (desired.asset().header().status() == AssetHeader.Status.PLANNED) {
      String reason = "the %s is not built yet, and its contract is a draft".formatted(kind);
      return without(desired, Finding.Kind.PENDING, reason, List.of());
    }
    String reason =
        "the %s does not exist; check its name, create it, or set the contract's status to draft"
            .formatted(kind);
    return without(desired, Finding.Kind.MISSING, reason, List.of());
  }

  public ObjectPlan unreadable(DesiredState desired, String reason) {
    return without(desired, Finding.Kind.UNREADABLE, reason, List.of());
  }

  public ObjectPlan unsupported(DesiredState desired, String reason) {
    return without(desired, Finding.Kind.UNSUPPORTED, reason, List.of());
  }

  private ObjectPlan without(
      DesiredState desired, Finding.Kind kind, String reason, List<Change> deferred) {
    ObjectWaivers applying = waivers.on(desired.waiverSubject());
    applying.excuse();
    return new ObjectPlan(
        desired.id(),
        desired.urn(),
        desired.owner(),
        List.of(),
        List.of(applying.applyTo(Finding.ofObject(kind, desired.asset().header().at(), reason))),
        !deferred.isEmpty(),
        Remainder.NONE.deferring(withTheirEdges(deferred, Map.of()), List.of()),
        Preconditions.NONE,
        List.of());
  }

  /** Making a deferred change of lineage can take any edge of the table away for a moment. */
  private List<Change> interimOf(List<Change> deferred, LiveState live) {
    return dialect.keepsEdgesWhole()
            && deferred.stream().anyMatch(change -> change.key().isLineage())
        ? Diff.between(Map.of(), live, Key::isLineage)
        : List.of();
  }

  /** Adds the edges that deferred column mappings will bring, where a filter has left those out. */
  private List<Change> withTheirEdges(List<Change> deferred, Map<Key, String> live) {
    List<Change> all = new ArrayList<>(deferred);
    for (Change change : deferred) {
      Key edge = Key.lineage(null, change.key().name());
      if (dialect.keepsEdgesWhole()
          && change.key().isLineage()
          && !change.removes()
          && !live.containsKey(edge)
          && all.stream().noneMatch(other -> other.key().equals(edge))) {
        all.add(Change.of(edge, null, edge.name()).withSource(change.source()));
      }
    }
    return all;
  }
}
