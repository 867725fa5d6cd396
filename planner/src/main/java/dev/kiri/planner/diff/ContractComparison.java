package dev.kiri.planner.diff;

import static java.util.Objects.requireNonNull;

import dev.kiri.contracts.Column;
import dev.kiri.contracts.Stated;
import dev.kiri.contracts.Tag;
import dev.kiri.contracts.config.BuiltInTag;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.Remainder;
import dev.kiri.planner.live.Dialect;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.waiver.ObjectWaivers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one table that the project may write to with its contract. */
final class ContractComparison {
  private final DesiredState desired;
  private final Intent intent;
  private final PlanOptions options;
  private final Ownership ownership;
  private final LiveState live;
  private final ColumnMatch columns;

  /** By the catalog's spelling, whatever the scope. */
  private final Map<Key, Stated> declared = new HashMap<>();

  private final List<Change> differences = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private final List<Change> deferred = new ArrayList<>();
  private final List<Finding> drift = new ArrayList<>();

  /** The declared columns that the table lacks, and that the run was asked to annotate. */
  private final Set<String> askedOfMissing = new HashSet<>();

  ContractComparison(
      DesiredState desired, Intent intent, PlanOptions options, Ownership ownership) {
    this.desired = desired;
    this.intent = intent;
    this.options = options;
    this.ownership = ownership;
    this.live = ownership.live();
    this.columns = new ColumnMatch(desired, live);
  }

  Comparison run(SortedMap<Key, Stated> annotations, Dialect dialect) {
    annotations.forEach(this::declare);
    Map<Key, String> wanted = new HashMap<>();
    declared.forEach((key, stated) -> {
      if (inScope(key)) {
        wanted.put(key, stated.value());
      }
    });
    List<Change> all = Diff.between(wanted, live, key -> inScope(key) && ownership.mayRemove(key));
    Map<Key, String> foreign = ownership.foreignTags(dialect);
    all.stream()
        .filter(change -> isLeftToItsTeam(change) && !foreign.containsKey(change.key()))
        .forEach(change -> findings.add(Finding.heldBack(
            explained(change),
            Finding.Kind.FOREIGN,
            "someone else's tag, which is gone; drop it with 'kiri catalog adopt --update', or take it out of %s to have kiri write it"
                .formatted(Tag.UNCLAIMED))));
    all.removeIf(this::isLeftToItsTeam);
    Predicate<Change> asked = askedAmong(all, dialect);
    // What the object can never hold is no drift, and concerns only the run that asks for it.
    all.stream()
        .filter(asked.or(
            change -> WritableChanges.noPlaceFor(change.key(), live, dialect).isEmpty()))
        .forEach(change -> sort(explained(change), asked.test(change)));
    columns.findings(dialect).forEach(this::sort);
    addForeign(wanted, foreign);
    Set<Key> touched = Stream.concat(differences.stream(), deferred.stream())
        .map(Change::key)
        .collect(Collectors.toSet());
    return new Comparison(
        desired.urn(),
        desired.owner(),
        differences,
        Set.of(),
        key -> inScope(key)
            && (intent.asks(key) || (key.isLedger() && asksForAListedTag(key.column()))),
        findings,
        inherited(),
        leftComments(touched),
        intent,
        new Remainder(deferred, List.of(), drift, kept(touched)),
        ObjectWaivers.NONE);
  }

  private void declare(Key asWritten, Stated stated) {
    Key key = columns.spell(asWritten);
    if (key != null) {
      declared.put(key, stated);
    } else if (desired.passesFilters(asWritten, options) && intent.awaits(asWritten.column())) {
      deferred.add(new Change(asWritten, null, stated.value(), null, desired.at(stated.line())));
    } else if (intent.asks(asWritten)) {
      askedOfMissing.add(asWritten.column());
    }
  }

  /** Its team has removed it or, where kiri's tags have a prefix, keeps it as a property. */
  private boolean isLeftToItsTeam(Change change) {
    return change.before() == null
        && !(ownership.sharedTags() && ownership.owns(change.key()))
        && desired.leavesUnclaimed(change.key());
  }

  private boolean inScope(Key key) {
    return desired.passesFilters(key, options)
        && (options.prune()
            || !((key.column() != null && columns.isOneSided(key.column()))
                || desired.stillNames(key)));
  }

  /**
   * What the intent asks for, and what that needs: the mark, and the rest of an edge that is gone.
   */
  private Predicate<Change> askedAmong(List<Change> all, Dialect dialect) {
    if (!intent.isPartial()) {
      return change -> true;
    }
    Predicate<Change> asked = change -> intent.asks(change)
        || (change.key().isLineage()
            && !change.removes()
            && dialect.keepsEdgesWhole()
            && isGoneAndAsked(change.key().name()));
    boolean writes =
        !deferred.isEmpty() || all.stream().anyMatch(asked.and(change -> !change.removes()));
    return asked.or(change -> change.marks() && (writes || change.before() != null));
  }

  private boolean isGoneAndAsked(String upstream) {
    return !live.values().containsKey(Key.lineage(null, upstream))
        && !intent.listsWholeEdge(upstream)
        && (intent.asks(Key.lineage(null, upstream))
            || live.columnTypes().keySet().stream()
                .anyMatch(column -> intent.asks(Key.lineage(column, upstream))));
  }

  private boolean asksForAListedTag(@Nullable String column) {
    return ownership.listed(column).stream().anyMatch(name -> intent.asks(Key.tag(column, name)));
  }

  private Change explained(Change change) {
    Stated stated = declared.get(change.key());
    return change
        .withRisk(intent.riskOf(change))
        .withSource(
            stated == null ? columns.sourceOf(change.key().column()) : desired.at(stated.line()));
  }

  private void sort(Change change, boolean asked) {
    String column = change.key().column();
    List<String> missing = columns.missing();
    if (!asked) {
      drift.add(Finding.of(change));
    } else if (missing.isEmpty() || !isUnlisted(change.key())) {
      differences.add(change);
    } else {
      // The column may have been renamed in the contract first, and then still holds the data.
      String reason = "kept until the column '%s' exists, since that may be its new name"
          .formatted(missing.get(0));
      if (intent.awaits(column) || missing.stream().allMatch(intent::awaits)) {
        deferred.add(change);
        findings.add(Finding.heldBack(change, Finding.Kind.PENDING, reason));
      } else {
        findings.add(Finding.blocked(change, reason));
      }
    }
  }

  private boolean isUnlisted(Key key) {
    return key.column() != null && columns.isUnlisted(key.column());
  }

  /** A missing column blocks only a run that has something to write to it. */
  private void sort(Finding schema) {
    String column = requireNonNull(schema.column());
    if (schema.blocks() && intent.awaits(column)) {
      findings.add(Finding.ofColumn(
          Finding.Kind.PENDING, column, schema.source(), "the column is not built yet"));
    } else {
      boolean unrelated = schema.blocks() && intent.isPartial() && !askedOfMissing.contains(column);
      (unrelated ? drift : findings).add(schema);
    }
  }

  private void addForeign(Map<Key, String> wanted, Map<Key, String> foreign) {
    new TreeMap<>(foreign).forEach((key, value) -> {
      boolean declares = ownership.sharedTags()
          ? wanted.containsKey(key)
          : desired.leavesUnclaimed(key) && value.equals(wanted.get(key));
      if (inScope(key) && !declares) {
        Change removal = Change.of(key, value, null).withSource(columns.sourceOf(key.column()));
        findings.add(Finding.heldBack(
            removal, Finding.Kind.FOREIGN, "set by someone else; kiri leaves it alone"));
      }
    });
  }

  private Map<Key, String> inherited() {
    if (!ownership.sharedTags() || differences.isEmpty()) {
      return Map.of();
    }
    Map<Key, String> classes = new HashMap<>();
    for (Column column : desired.asset().columns()) {
      Key key = columns.spell(
          Key.tag(column.name(), options.governance().tagKey(BuiltInTag.CLASSIFICATION)));
      Stated classification = column.classification();
      if (key != null && classification != null && column.classificationInherited()) {
        classes.put(key, classification.value());
      }
    }
    return classes;
  }

  private List<Change> leftComments(Set<Key> touched) {
    Map<Key, String> comments = new HashMap<>();
    if (live.mark() == null) {
      declared.forEach((key, stated) -> {
        if (key.isComment() && !touched.contains(key)) {
          comments.put(key, stated.value());
        }
      });
    }
    return Diff.between(comments, live, key -> false);
  }

  private List<Change> kept(Set<Key> touched) {
    return live.values().keySet().stream()
        .filter(key ->
            intent.withdraws(key) && desired.passesFilters(key, options) && !touched.contains(key))
        // A comment goes when its column does.
        .filter(key -> !key.isComment() || !isUnlisted(key))
        .sorted()
        .map(key -> explained(live.changeTo(key, null)))
        .toList();
  }
}
