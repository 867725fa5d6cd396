package dev.kiri.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.cli.io.Console;
import dev.kiri.cli.report.Phrases;
import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.TableName;
import dev.kiri.contracts.text.Printable;
import dev.kiri.executor.PlanFile;
import dev.kiri.executor.PlanWriter;
import dev.kiri.planner.Change;
import dev.kiri.planner.Finding;
import dev.kiri.planner.Key;
import dev.kiri.planner.TablePlan;
import dev.kiri.planner.live.LiveTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file from an earlier run, and what it takes for this run to act on it. */
public record Review(PlanFile file, String name, Map<TableName, Long> outstanding)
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
    return named != null ? named : file.origin().map(PlanWriter::target).orElse(null);
  }

  /**
   * Adds what the reviewed run was given. That cannot widen the run, since each change must still
   * be in the file.
   */
  public Remote.Choices extend(Remote.Choices choices) {
    if (file.origin().filter(PlanWriter::offline).isPresent()) {
      throw new RefusedException(
          name
              + " was made with --offline, which only guesses at the catalog; plan against the real one");
    }
    return file.origin()
        .map(origin -> new Remote.Choices(
            choices.lineage() && !origin.noLineage(),
            choices.prune() || origin.prune(),
            Stream.concat(choices.takeOver().stream(), file.replacedMarks().stream())
                .collect(Collectors.toSet()),
            false))
        .orElse(choices);
  }

  public void requireSameTarget(Remote remote) {
    file.origin()
        .filter(origin -> !origin.target().equals(remote.config().name())
            || !origin.host().equals(remote.target().host()))
        .ifPresent(origin -> {
          throw new RefusedException("%s was made for '%s' (%s), not for %s"
              .formatted(name, origin.target(), origin.host(), remote.title()));
        });
  }

  /** Notes how many of a table's reviewed values the catalog does not hold yet. Thread-safe. */
  public void note(LiveTable table) {
    Map<Key, String> live = table.state().values();
    Map<Key, Change> last = new HashMap<>();
    file.entryOf(table.state().name()).changes().forEach(change -> last.put(change.key(), change));
    outstanding.put(
        table.state().name(),
        last.values().stream()
            .filter(change ->
                !requireNonNullElse(change.after(), "").equals(live.getOrDefault(change.key(), "")))
            .count());
  }

  /** Refuses, naming what moved, unless the file holds every change that is now planned. */
  public void requireCovers(Planned planned, Console console) {
    long moved = 0;
    for (TablePlan plan : planned.plans()) {
      List<Change> reviewed = file.entryOf(plan.table()).changes();
      Set<Change> known = Set.copyOf(reviewed);
      long accountedFor = plan.changes().stream().map(Change::key).distinct().count()
          + plan.unmended().stream().filter(Finding::hindersWriting).count();
      outstanding.computeIfPresent(plan.table(), (table, count) -> count - accountedFor);
      for (Change change : plan.changes().stream()
          .filter(change -> !known.contains(change.bare()))
          .toList()) {
        if (moved++ == 0) {
          console.say("Moved since " + name + " was made:");
        }
        console.say("  "
            + Phrases.subject(
                plan.table().toString(), change.key().column(), change.key().field()) + ": now "
            + Phrases.transition(change.before(), change.after()) + ", "
            + reviewed.stream()
                .filter(old -> old.key().equals(change.key()))
                .findFirst()
                .map(old -> "reviewed as " + Phrases.transition(old.before(), old.after()))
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

  @Override
  public void close() {
    file.close();
  }
}
