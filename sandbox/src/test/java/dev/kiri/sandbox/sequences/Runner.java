package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.fixture.ProjectFolder;
import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.sequences.Command.Verb;
import dev.kiri.sandbox.sequences.Journal.Event;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one command under one fault, reads the catalog back, and has the rules judge it. */
final class Runner {
  /** A replay of one seed shows the requests of the command that failed. */
  private static final boolean VERBOSE = Integer.getInteger("kiri.sequences", 0) == 1;

  private final Rig rig;
  private final SequenceRepository repository;
  private final CatalogEdits edits;
  private final Journal journal;
  private @Nullable Snapshot known;
  private @Nullable Snapshot views;

  /** What the latest command printed, for the report of a failure. */
  String lastOutput = "";

  Runner(SequenceRepository repository, CatalogEdits edits) {
    this.rig = edits.rig();
    this.repository = repository;
    this.edits = edits;
    this.journal = edits.journal();
  }

  /** Read again only after a write, since reading back costs as much as a verify. */
  Snapshot live() {
    if (known == null) {
      known = rig.read();
    }
    return known;
  }

  void catalogChanged() {
    known = null;
  }

  Declared declared() {
    return new Declared(repository.sources(), rig.catalog.name());
  }

  boolean isLagging() {
    return views != null;
  }

  void setLagging(boolean lagging) {
    journal.note(lagging ? "the views start to lag" : "the views catch up");
    rig.setLagging(lagging);
    views = lagging ? live() : null;
  }

  Outcome run(Command command, Fault fault) {
    ProjectFolder project = repository.project;
    if (Files.exists(project.path(Wire.RUNS))) {
      project.delete(Wire.RUNS);
    }
    List<String> arguments = command.arguments(rig.catalog.name());
    String line = "kiri catalog " + String.join(" ", arguments);
    if (command.earlier() != null) {
      project.write(Command.FILE, command.earlier().kept().text());
      line += ", the file of step " + command.earlier().step();
    }
    int step = journal.note(line + (fault.equals(Fault.NONE) ? "" : ", under " + fault));
    if (VERBOSE) {
      arguments.add("--verbose");
    }
    Snapshot atStart = live();
    Wire wire = new Wire(fault, project, edits, atStart);
    rig.setGate(wire);
    Run run = project.kiri("catalog", arguments.toArray(String[]::new));
    rig.setGate(Rig.Gate.OPEN);
    lastOutput = run.err() + run.out();
    journal.note("  exit code %d after %d writes".formatted(run.exitCode(), wire.writes));
    known = wire.writes == 0 ? wire.before : null;
    Outcome outcome = new Outcome(
        step,
        command,
        declared(),
        atStart,
        wire.before,
        live(),
        views,
        wire.struck ? fault.kind() : Fault.Kind.NONE,
        wire.edited,
        wire.writes,
        run,
        command.verb() == Verb.VERIFY ? Records.NONE : Records.parse(run.out()),
        wire.intent);
    Rules.check(outcome);
    count(outcome);
    return outcome;
  }

  private void count(Outcome outcome) {
    Command command = outcome.command();
    List<Slot> changed = List.copyOf(outcome.changed());
    boolean pushed = outcome.is(Verb.PUSH) && !changed.isEmpty();
    boolean pullRequest = outcome.is(Verb.PUSH)
        && outcome.scope().base() != null
        && !outcome.printed().changes().isEmpty();
    boolean killed = outcome.fault() == Fault.Kind.KILL;
    Slot edited = outcome.edited();
    journal.count(Event.PUSH_THAT_WROTE, pushed);
    journal.count(Event.PUSH_WITHOUT_CONSENT_THAT_WROTE, pushed && !command.acceptRisk());
    journal.count(Event.RISK_REFUSED, !outcome.is(Verb.APPLY) && outcome.exits(4));
    journal.count(
        Event.TABLE_RELEASED,
        changed.stream().anyMatch(slot -> slot.is(Slot.MARK) && outcome.after().get(slot) == null));
    journal.count(
        Event.RENAME_HELD,
        outcome.scope().prune()
            && outcome.after().values().keySet().stream()
                .anyMatch(slot -> slot.isReservedTag()
                    && ConsentRules.awaitsRename(outcome.declared(), outcome.after(), slot)));
    journal.count(Event.PLAN_APPLIED, outcome.is(Verb.APPLY) && !changed.isEmpty());
    journal.count(Event.PLAN_STALE, outcome.is(Verb.APPLY) && outcome.exits(4));
    journal.count(Event.PULL_REQUEST_PLANNED, pullRequest);
    journal.count(Event.PULL_REQUEST_BEHIND_MAIN, pullRequest && repository.isBehindMain());
    journal.count(
        Event.DEFERRED_WRITE,
        outcome.is(Verb.APPLY)
            && command.earlier().printed().changes().stream()
                .anyMatch(change -> change.deferred() && changed.contains(change.slot())));
    journal.count(Event.VALUE_MOVED, edited != null && !edited.is(Slot.MARK) && outcome.exits(1));
    journal.count(Event.MARK_RACE, edited != null && edited.is(Slot.MARK));
    journal.count(
        Event.WRITE_REJECTED,
        outcome.fault() == Fault.Kind.REJECT_ONE || outcome.fault() == Fault.Kind.REJECT_ALL);
    journal.count(Event.KILL, killed);
    journal.count(Event.KILL_BETWEEN_WRITES, killed && !changed.isEmpty());
    journal.count(
        Event.KILL_INSIDE_AN_EDGE,
        killed
            && changed.stream()
                .anyMatch(slot ->
                    outcome.intent().interrupts(slot) && outcome.after().get(slot) == null));
    journal.count(Event.UNDO_THAT_WROTE, outcome.is(Verb.UNDO) && !changed.isEmpty());
    journal.count(Event.RUN_UNDER_LAG, views != null && !views.equals(outcome.atStart()));
    journal.count(Event.CLEAN_VERIFY, outcome.is(Verb.VERIFY) && outcome.exits(0));
    journal.count(Event.VERIFY_WITH_DRIFT, outcome.is(Verb.VERIFY) && outcome.exits(1));
  }
}
