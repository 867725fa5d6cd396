package dev.kiri.planner.diff;

import dev.kiri.contracts.AssetHeader;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.config.Aspect;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.Risk;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveObject;
import dev.kiri.planner.live.Obstacle;
import dev.kiri.planner.live.Step;
import dev.kiri.planner.live.TableState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plans one table at a time. Thread-safe, and the same inputs give the same plan. */
public final class Planner {
  private final Policy policy;
  private final Dialect dialect;
  private final Consumer<Problem> problems;

  /** Problems in contracts that show only on this target go to the consumer. */
  public Planner(Policy policy, Dialect dialect, Consumer<Problem> problems) {
    this.policy = policy;
    this.dialect = dialect;
    this.problems = problems;
  }

  /** Compares a table with its contract. */
  public Comparison compare(Subject subject, TableState live) {
    String mark = live.mark();
    if (mark != null && !policy.claims(mark)) {
      Change claim = new Change(
          Key.MARK, mark, policy.mark(), null, subject.asset().header().at());
      return Comparison.only(
          subject.urn(),
          ownerOf(subject),
          List.of(Finding.blocked(
              claim,
              "another project governs this table; to claim it, push with --take-over " + mark)));
    }
    ColumnMatch columns = new ColumnMatch(subject, live);
    Predicate<Key> inScope = key -> policy.aspects().contains(key.aspect())
        && (key.equals(Key.MARK) || subject.covers(key.column()))
        && (policy.prune()
            || !((key.column() != null && columns.isOneSided(key.column()))
                || subject.stillNames(key)));

    Map<Key, String> desired = new HashMap<>();
    Map<Key, Integer> lines = new HashMap<>();
    Map<Key, String> postponedComments = new HashMap<>();
    Annotations.of(subject, policy, dialect, problems).forEach((declared, stated) -> {
      Key key = columns.spell(declared);
      if (key != null && inScope.test(key)) {
        desired.put(key, stated.value());
        lines.put(key, stated.line());
      } else if (key != null
          && key.aspect() == Aspect.COMMENTS
          && policy.aspects().contains(Aspect.COMMENTS)) {
        postponedComments.put(key, stated.value());
      }
    });
    // Once the table is marked, a later push would replace these without asking.
    boolean markUnguards = mark == null
        && Diff.between(postponedComments, live.values(), key -> false).stream()
            .anyMatch(change -> change.before() != null);

    Ownership ownership = ownershipOf(live);
    List<Change> differences =
        Diff.between(desired, live.values(), key -> removable(key, inScope, ownership)).stream()
            .map(change -> {
              Integer line = lines.get(change.key());
              return change
                  .withRisk(markUnguards && change.key().equals(Key.MARK) ? Risk.OVERWRITES : null)
                  .withSource(
                      line == null ? columns.sourceOf(change.key().column()) : subject.at(line));
            })
            .toList();

    List<Finding> findings = new ArrayList<>(columns.findings(dialect));
    new TreeMap<>(foreignTags(ownership)).forEach((key, value) -> {
      if (inScope.test(key) && !(ownership.sharedTags() && desired.containsKey(key))) {
        findings.add(new Finding(
            Finding.Kind.FOREIGN,
            key.column(),
            key.field(),
            null,
            value,
            columns.sourceOf(key.column()),
            "set by someone else; kiri leaves it alone",
            false));
      }
    });
    return new Comparison(
        subject.urn(), ownerOf(subject), differences, Set.of(), inScope, findings);
  }

  /** Compares a table that is kiri's and that no contract describes with nothing. */
  public Comparison compareExtra(TableState live) {
    Ownership ownership = ownershipOf(live);
    // The mark goes last, so it stays while a filter hides anything else of kiri's.
    boolean hidesSome = live.values().keySet().stream()
        .anyMatch(key -> ownership.owns(key) && !policy.aspects().contains(key.aspect()));
    Predicate<Key> inScope =
        key -> policy.aspects().contains(key.aspect()) && !(hidesSome && key.equals(Key.MARK));
    List<Change> differences =
        Diff.between(Map.of(), live.values(), key -> removable(key, inScope, ownership));
    String owner = live.values().get(Key.tag(null, policy.governance().tagKey(BuiltInTag.OWNER)));
    if (policy.prune() || differences.isEmpty()) {
      return new Comparison(
          null,
          owner,
          differences,
          Set.of(),
          key -> policy.prune() && inScope.test(key),
          List.of());
    }
    return Comparison.only(
        null,
        owner,
        List.of(Finding.ofTable(
            Finding.Kind.EXTRA,
            null,
            "no contract describes it any more; push with --prune to remove kiri's annotations")));
  }

  /** Turns the differences that can be written into calls, and the others into findings. */
  public TablePlan plan(Comparison comparison, LiveObject table) {
    Ownership ownership = ownershipOf(table.state());
    Risks risks = new Risks(policy.governance(), ownership);
    List<Finding> unmended = new ArrayList<>(comparison.findings());
    List<Change> changes =
        writable(comparison.differences(), table, ownership, unmended::add).stream()
            .map(risks::assess)
            .toList();
    List<Step> steps = Steps.of(changes, Ledgers.following(changes, ownership, comparison));
    return new TablePlan(
        table.state().name(),
        comparison.sourceUrn(),
        comparison.owner(),
        table.render(steps),
        unmended);
  }

  /** The plan for a table that the catalog says does not exist. */
  public TablePlan absent(Subject subject) {
    return subject.asset().header().status() == AssetHeader.Status.PLANNED
        ? without(
            subject,
            Finding.Kind.PENDING,
            "the table is not built yet, and its contract is a draft")
        : without(
            subject,
            Finding.Kind.MISSING,
            "the table does not exist; check its name, create it, or set the contract's status to draft");
  }

  public TablePlan unreadable(Subject subject, String reason) {
    return without(subject, Finding.Kind.UNREADABLE, reason);
  }

  private TablePlan without(Subject subject, Finding.Kind kind, String reason) {
    return new TablePlan(
        subject.table(),
        subject.urn(),
        ownerOf(subject),
        List.of(),
        List.of(Finding.ofTable(kind, subject.asset().header().at(), reason)));
  }

  private List<Change> writable(
      List<Change> differences, LiveObject table, Ownership ownership, Consumer<Finding> refused) {
    if (differences.isEmpty()) {
      return differences;
    }
    Optional<TagRoom> room =
        dialect.sharedTagLimits().map(limits -> new TagRoom(limits, ownership));
    List<Change> changes = new ArrayList<>();
    Optional<Obstacle> toMarking = Optional.empty();
    boolean leavesSome = false;
    for (Change change : differences.stream()
        .sorted(TagRoom.mostImportantFirst(policy.governance()))
        .toList()) {
      // No tag goes on a table that cannot be marked: nothing would say whose it is.
      Optional<Obstacle> obstacle = toMarking
          .filter(unused -> change.key().isTag())
          .or(() -> table.obstacleTo(change))
          .or(() -> room.flatMap(left -> left.take(change)));
      if (obstacle.isEmpty()) {
        changes.add(change);
        continue;
      }
      refused.accept(obstacle.get().findingFor(change));
      leavesSome |= change.removes();
      if (change.key().equals(Key.MARK)) {
        toMarking = obstacle;
      }
    }
    if (leavesSome) {
      changes.removeIf(change -> change.key().equals(Key.MARK) && change.removes());
    }
    return changes;
  }

  private static boolean removable(Key key, Predicate<Key> inScope, Ownership ownership) {
    return inScope.test(key) && !(ownership.sharedTags() && key.isLedger()) && ownership.owns(key);
  }

  private static Map<Key, String> foreignTags(Ownership ownership) {
    Map<Key, String> foreign = new HashMap<>();
    ownership
        .live()
        .otherProperties()
        .forEach((name, value) -> foreign.put(Key.tag(null, name), value));
    ownership.live().values().forEach((key, value) -> {
      if (key.isTag() && !ownership.owns(key)) {
        foreign.put(key, value);
      }
    });
    return foreign;
  }

  private Ownership ownershipOf(TableState live) {
    return new Ownership(live, dialect.sharedTagLimits().isPresent());
  }

  private static @Nullable String ownerOf(Subject subject) {
    Stated owner = subject.asset().owner();
    return owner == null ? null : owner.value();
  }
}
