package dev.kiri.cli.run;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.report.ChangeText;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.plan.PlanFile;
import dev.kiri.executor.plan.PlanOrigin;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.scope.Subset;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.diff.ReviewedChanges;
import dev.kiri.planner.live.LiveState;
import dev.kiri.planner.observed.Redaction;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file from an earlier run, and what it takes for this run to act on it. */
public record Review(PlanFile file, String name, Map<ObjectId, Long> outstanding)
    implements AutoCloseable {
  /** Refuses to let one of the run's outputs replace the file. */
  public static Review open(Path path, Console console, @Nullable Path... outputs) {
    for (Path output : outputs) {
      if (output != null && output.normalize().equals(path.normalize())) {
        throw new UsageException(
            "%s is what this run reads; write the output elsewhere".formatted(console.show(path)));
      }
    }
    return new Review(
        PlanFile.read(path, console.show(path)), console.show(path), new ConcurrentHashMap<>());
  }

  /**
   * The target that the user named or else the file's, so that a file cannot be aimed at the
   * default target by mistake.
   */
  public @Nullable String targetName(@Nullable String named) {
    return named != null ? named : file.origin().map(PlanOrigin::target).orElse(null);
  }

  /**
   * Adds what the reviewed run was given. That cannot widen the run, since each change must still
   * be in the file.
   */
  public TargetSession.Choices extend(TargetSession.Choices choices) {
    if (file.origin().filter(PlanOrigin::offline).isPresent()) {
      throw new RefusedException(
          name
              + " was made with --offline, which only guesses at the catalog; plan against the real one");
    }
    return file.origin()
        .map(origin -> new TargetSession.Choices(
            choices.lineage() && !origin.noLineage(),
            choices.prune() || origin.prune(),
            Stream.concat(choices.takeOver().stream(), file.replacedMarks().stream())
                .collect(Collectors.toSet()),
            choices.mode()))
        .orElse(choices);
  }

  public void requireSameTarget(TargetSession remote) {
    file.origin()
        .filter(origin -> !origin.target().equals(remote.config().name())
            || !origin.host().equals(remote.target().host()))
        .ifPresent(origin -> {
          throw new RefusedException("%s was made for '%s' (%s), not for %s"
              .formatted(name, origin.target(), origin.host(), remote.title()));
        });
  }

  public void warnIfEmpty(Console console, String consequence) {
    if (file.origin().isEmpty()) {
      console.warn(name + " is empty: " + consequence);
    }
  }

  public Subset subset() {
    return new Subset.Saved(file.tables(), table -> file.entryOf(table).asReviewed());
  }

  /** Notes how many of a table's reviewed values the catalog does not hold yet. Thread-safe. */
  public void note(LiveObject table) {
    LiveState live = table.state();
    outstanding.put(live.name(), file.entryOf(live.name()).asReviewed().outstandingOn(live));
  }

  /** Only a prune can have taken its own table out of the run, or been overtaken by a drop. */
  public void requireVisited(Selection selection, Planned planned) {
    boolean allRead = planned.tally().count(Finding.Kind.UNREADABLE) == 0;
    requireNoneAmong(
        file.tables().stream()
            .filter(table ->
                !selection.tables().contains(table) && !planned.plans().keys().contains(table))
            .filter(table -> {
              PlanFile.Entry entry = file.entryOf(table);
              boolean settled = selection.wanted().contains(table)
                  ? !allRead || (entry.isPrune() && outstanding.getOrDefault(table, 0L) == 0)
                  : entry.isLooseLineage() && selection.admitsEverySource();
              return !settled;
            })
            .toList(),
        "no contract here describes it, or a filter or the target leaves it out");
  }

  /** Refuses a file that names tables which the run would pass over. */
  public void requireNoneAmong(List<ObjectId> unvisited, String cause) {
    if (!unvisited.isEmpty()) {
      throw new UsageException(
          "%s names %s%s, which this run does not visit: %s. Nothing was written"
              .formatted(
                  name,
                  unvisited.get(0),
                  unvisited.size() == 1
                      ? ""
                      : " and " + Printable.count(unvisited.size() - 1L, "more table"),
                  cause));
    }
  }

  /** Refuses, naming what moved, unless the file holds every change that is now planned. */
  public void requireCovers(Planned planned, Console console) {
    long moved = 0;
    for (ObjectPlan plan : planned.plans()) {
      ReviewedChanges reviewed = file.entryOf(plan.table()).asReviewed();
      long accountedFor =
          Stream.concat(plan.changes().stream(), plan.remainder().deferred().stream())
                  .map(Change::key)
                  .filter(key -> !key.isLedger())
                  .distinct()
                  .count()
              + plan.unresolved().stream().filter(Finding::hindersWriting).count();
      // A finding about the whole table says why none of its changes is made.
      boolean heldBack = plan.calls().isEmpty()
          && plan.unresolved().stream()
              .anyMatch(finding -> finding.column() == null && finding.hindersWriting());
      outstanding.computeIfPresent(
          plan.table(), (table, count) -> heldBack ? 0 : count - accountedFor);
      for (Change change : reviewed.unreviewedIn(plan)) {
        if (moved++ == 0) {
          console.say("Moved since " + name + " was made:");
        }
        console.say("  "
            + ChangeText.subject(
                plan.table().toString(), change.key().column(), change.key().field())
            + ": now " + transition(change)
            + (change.risk() == null ? "" : " (" + change.risk().label() + ")") + ", "
            + reviewed
                .lastOf(change.key())
                .map(old -> "reviewed as " + transition(old))
                .orElse("not in the plan"));
      }
    }
    if (moved > 0) {
      throw new RefusedException("the plan is stale, with %s not reviewed. Plan again"
          .formatted(Printable.count(moved, "change")));
    }
    long unwanted =
        outstanding.values().stream().mapToLong(count -> Math.max(0, count)).sum();
    if (unwanted > 0) {
      console.warn(
          "%s in %s will not be made, since the contracts here do not ask for it; is this the reviewed revision?"
              .formatted(Printable.count(unwanted, "change"), name));
    }
  }

  private static String transition(Change change) {
    Change shown = Redaction.change(change);
    return ChangeText.transition(shown.before(), shown.after());
  }

  @Override
  public void close() {
    file.close();
  }
}
