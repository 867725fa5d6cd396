package dev.kiri.cli.run;

import dev.kiri.cli.report.PlanCounts;
import dev.kiri.contracts.InvalidInputException;
import dev.kiri.contracts.Problem;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.executor.live.LiveObject;
import dev.kiri.executor.plan.PlanRunner;
import dev.kiri.executor.plan.Replanned;
import dev.kiri.executor.scope.Selection;
import dev.kiri.executor.work.Spool;
import dev.kiri.planner.ObjectPlan;
import dev.kiri.planner.diff.Planner;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A whole run, planned and not yet acted on.
 *
 * @param plans of the tables that do not agree with their contracts, by name
 * @param afresh reads and plans one table again
 */
public record Planned(
    Spool<ObjectId, ObjectPlan> plans, PlanCounts tally, Function<ObjectId, Replanned> afresh)
    implements AutoCloseable {
  /**
   * Compares the contracts with the catalog. Warnings about the contracts go to the consumer, and
   * errors are thrown.
   */
  public static Planned compare(
      TargetSession remote,
      Selection selection,
      Consumer<List<Problem>> warnings,
      Consumer<LiveObject> onRead) {
    Set<Problem> problems = new ConcurrentSkipListSet<>(selection.warnings());
    PlanRunner survey = new PlanRunner(
        remote.target(),
        selection,
        new Planner(remote.policy(), remote.target().dialect(), problems::add),
        remote.config().concurrency(),
        onRead);
    return collect(survey::planByName, plans -> {
      survey.run(plans);
      if (problems.stream().anyMatch(problem -> problem.fails(false))) {
        throw new InvalidInputException(problems);
      }
      warnings.accept(List.copyOf(problems));
    });
  }

  /** Keeps the plans that a producer hands over, from any thread. */
  public static Planned collect(
      Function<ObjectId, Replanned> afresh, Consumer<Consumer<ObjectPlan>> producer) {
    Planned planned = new Planned(new Spool<>(ObjectPlan.class), new PlanCounts(), afresh);
    try {
      producer.accept(plan -> {
        planned.tally.add(plan);
        if (!plan.agrees()) {
          planned.plans.put(plan.table(), plan);
        }
      });
      return planned;
    } catch (RuntimeException failure) {
      planned.close();
      throw failure;
    }
  }

  @Override
  public void close() {
    plans.close();
  }
}
