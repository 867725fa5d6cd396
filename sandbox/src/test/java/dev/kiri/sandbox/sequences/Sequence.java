package dev.kiri.sandbox.sequences;

import dev.kiri.sandbox.behaviour.TargetUnderTest;
import dev.kiri.sandbox.sequences.Journal.Event;
import dev.kiri.sandbox.sequences.SequenceDice.Option;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One random story of a team, its contracts and its catalog. The seed decides all of it. */
final class Sequence implements AutoCloseable {
  private static final int MOVES = 9;

  final Journal journal = new Journal();
  final Runner runner;

  private final SequenceDice dice;
  private final Rig rig;
  private final SequenceRepository repository;
  private final SourceEdits sourceEdits;
  private final CatalogEdits catalogEdits;
  private final List<Outcome> receipts = new ArrayList<>();
  private @Nullable Outcome savedPlan;

  Sequence(TargetUnderTest target, long seed, Path folder, Path emptyDatabase) {
    dice = new SequenceDice(seed * TargetUnderTest.values().length + target.ordinal());
    rig = Rig.of(target);
    repository = new SequenceRepository(folder, rig.catalog, emptyDatabase);
    List<String> principals =
        Stream.of("sales", "finance").map(rig.catalog::createPrincipal).toList();
    sourceEdits = new SourceEdits(dice, journal, principals);
    catalogEdits = new CatalogEdits(rig, dice, journal, principals);
    runner = new Runner(repository, catalogEdits);
  }

  void play() {
    repository.write(sourceEdits.first(rig.catalog.takesComments()));
    deploy(true);
    sometimes(40, this::editCatalog);
    sometimes(25, this::toggleLag);
    sometimes(65, () -> send(Command.push(Scope.ALL, true), Fault.NONE));
    for (int move = 0; move < MOVES; move++) {
      boolean onBranch = repository.baseOfBranch() != null;
      dice.runOneOf(
          new Option(14, this::editSources),
          new Option(12, this::editCatalog),
          new Option(4, () -> deploy(dice.percent(60))),
          new Option(rig.target == TargetUnderTest.DATABRICKS ? 8 : 0, this::toggleLag),
          new Option(20, this::push),
          new Option(5, this::plan),
          new Option(savedPlan == null ? 0 : 8, this::applyPlan),
          new Option(receipts.isEmpty() ? 0 : 7, this::undo),
          new Option(5, this::verify),
          new Option(4, this::bringInStep),
          new Option(9, this::pullRequest),
          new Option(onBranch ? 3 : 0, this::colleagueMerges),
          new Option(onBranch ? 1 : 0, this::updateBranch),
          new Option(repository.hasBranch() ? 2 : 0, this::switchHeads),
          new Option(repository.hasBranch() ? 3 : 0, this::merge));
    }
  }

  @Override
  public void close() {
    rig.close();
    repository.project.delete("");
  }

  private void editSources() {
    repository.write(sourceEdits.edit(repository.sources()));
  }

  private void editCatalog() {
    catalogEdits.editSomething(runner.live(), runner.declared());
    runner.catalogChanged();
  }

  private void deploy(boolean tidy) {
    catalogEdits.deploy(repository.sources(), runner.live(), tidy);
    runner.catalogChanged();
  }

  private void toggleLag() {
    if (rig.target == TargetUnderTest.DATABRICKS) {
      runner.setLagging(!runner.isLagging());
    }
  }

  private void push() {
    sometimes(70, this::editSources);
    send(Command.push(randomScope(50), dice.percent(45)), Fault.random(dice));
  }

  private void plan() {
    sometimes(60, this::editSources);
    plan(randomScope(70));
    sometimes(50, this::applyPlan);
  }

  private void plan(Scope scope) {
    Outcome plan = runner.run(Command.plan(scope), Fault.NONE);
    if (!plan.printed().text().isEmpty()) {
      savedPlan = plan;
    }
  }

  private void applyPlan() {
    if (savedPlan != null) {
      send(Command.apply(savedPlan), Fault.random(dice));
    }
  }

  private void undo() {
    Outcome run = dice.percent(75) ? receipts.get(receipts.size() - 1) : dice.pick(receipts);
    boolean live = dice.percent(90);
    send(
        Command.undo(run, live, live && dice.percent(65)),
        live && dice.percent(50) ? Fault.random(dice) : Fault.NONE);
  }

  private void verify() {
    runner.run(Command.verify(randomScope(30)), Fault.NONE);
  }

  /** A false "clean" can show only where there is little drift or none. */
  private void bringInStep() {
    deploy(true);
    send(Command.push(Scope.PRUNE, true), Fault.NONE);
    dice.runOneOf(
        new Option(2, () -> {}),
        new Option(2, this::editCatalog),
        new Option(1, this::editSources));
    verify();
  }

  /** The usual order of things, which single random moves would seldom hit on. */
  private void pullRequest() {
    if (!repository.hasBranch()) {
      journal.note("git: branch");
      repository.branch();
    } else if (repository.baseOfBranch() == null) {
      switchHeads();
    }
    editSources();
    sometimes(40, () -> repository.write(sourceEdits.addObject(repository.sources())));
    sometimes(25, this::colleagueMerges);
    sometimes(30, this::editCatalog);
    plan(randomScope(100));
    sometimes(25, this::editCatalog);
    if (dice.percent(75)) {
      merge();
      sometimes(40, this::applyPlan);
      sometimes(80, () -> deploy(dice.percent(60)));
      applyPlan();
    }
  }

  private void colleagueMerges() {
    switchHeads();
    editSources();
    send(Command.push(Scope.ALL, true), Fault.NONE);
    switchHeads();
  }

  private void switchHeads() {
    journal.note("git: switch to " + (repository.baseOfBranch() == null ? "the branch" : "main"));
    repository.switchHeads();
  }

  private void updateBranch() {
    journal.note("git: merge main into the branch");
    repository.mergeMainIntoBranch();
  }

  private void merge() {
    journal.note("git: merge the branch into main");
    repository.mergeBranchIntoMain();
    journal.count(Event.MERGE, true);
  }

  private void send(Command command, Fault fault) {
    Outcome outcome = runner.run(command, fault);
    if (!outcome.changed().isEmpty()) {
      receipts.add(outcome);
    }
    if (outcome.fault() == Fault.Kind.KILL) {
      dice.runOneOf(
          new Option(6, () -> resume(outcome)),
          new Option(
              outcome.changed().isEmpty() ? 0 : 2,
              () -> send(Command.undo(outcome, true, true), Fault.NONE)),
          new Option(2, () -> {}));
    }
  }

  private void resume(Outcome killed) {
    boolean fresh = dice.percent(50);
    if (fresh) {
      journal.note("fresh checkout");
      repository.forgetLocalState();
    }
    Outcome resumed = runner.run(killed.command(), Fault.NONE);
    Rules.checkResume(killed, resumed);
    if (!resumed.changed().isEmpty()) {
      receipts.add(resumed);
      journal.count(fresh ? Event.RESUME_FROM_FRESH_CHECKOUT : Event.RESUME, true);
    }
  }

  /** On the branch, it has {@code --changed-since} with this chance. */
  private Scope randomScope(int percent) {
    Sources base = repository.baseOfBranch();
    return Scope.random(
        dice,
        runner.declared(),
        runner.live(),
        base != null && dice.percent(percent) ? new Declared(base, rig.catalog.name()) : null);
  }

  private void sometimes(int percent, Runnable move) {
    if (dice.percent(percent)) {
      move.run();
    }
  }
}
