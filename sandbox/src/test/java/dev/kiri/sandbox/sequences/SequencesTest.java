package dev.kiri.sandbox.sequences;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.behaviour.TargetUnderTest;
import dev.kiri.sandbox.sequences.Journal.Event;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays seeded random sequences on each target, and judges every command against a small model.
 *
 * <p>{@code -Dkiri.sequences=500} sets how many are played on each target, and
 * {@code -Dkiri.seed=17} the first seed. A failure prints the options that replay it.
 */
class SequencesTest {
  private static final int SAMPLE = 15;
  private static final int COUNT = Integer.getInteger("kiri.sequences", SAMPLE);
  private static final long FIRST_SEED = Long.getLong("kiri.seed", 1);

  /** From this many sequences on, even the rare events are bound to happen. */
  private static final int LONG_RUN = 200;

  private static final Set<Event> COMMON = EnumSet.of(
      Event.PUSH_THAT_WROTE,
      Event.RISK_REFUSED,
      Event.PLAN_APPLIED,
      Event.PULL_REQUEST_PLANNED,
      Event.KILL,
      Event.UNDO_THAT_WROTE,
      Event.CLEAN_VERIFY);

  @ParameterizedTest
  @MethodSource("dev.kiri.sandbox.behaviour.TargetUnderTest#local")
  void keepsItsPromisesWhateverHappens(TargetUnderTest target, @TempDir Path folder) {
    Path emptyDatabase = SequenceRepository.createEmptyDatabase(folder);
    Map<Event, Integer> counts = new EnumMap<>(Event.class);
    List<String> failures = new ArrayList<>();
    long start = System.nanoTime();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      try (Sequence sequence =
          new Sequence(target, seed, folder.resolve("seed" + seed), emptyDatabase)) {
        try {
          sequence.play();
        } catch (AssertionError | RuntimeException failure) {
          failures.add("%s seed %d: %s".formatted(target, seed, failure.getMessage()));
          report(target, seed, sequence, failure);
        }
        sequence.journal.counts.forEach((event, count) -> counts.merge(event, count, Integer::sum));
      }
    }
    System.out.printf(
        "%s: %d sequences in %d s, %d failed: %s%n",
        target,
        COUNT,
        Duration.ofNanos(System.nanoTime() - start).toSeconds(),
        failures.size(),
        counts);

    assertThat(failures).withFailMessage(() -> String.join("\n", failures)).isEmpty();
    assertThat(expectedEvents(target))
        .as("what a run must have met, to prove anything")
        .allSatisfy(
            event -> assertThat(counts.getOrDefault(event, 0)).as(event.name()).isPositive());
  }

  private static Set<Event> expectedEvents(TargetUnderTest target) {
    if (COUNT < LONG_RUN) {
      return COUNT < SAMPLE ? Set.of() : COMMON;
    }
    Set<Event> events = EnumSet.allOf(Event.class);
    if (target != TargetUnderTest.DATABRICKS) {
      events.remove(Event.RUN_UNDER_LAG);
    }
    if (target == TargetUnderTest.UNITY || target == TargetUnderTest.ICEBERG) {
      events.remove(Event.KILL_INSIDE_AN_EDGE);
    }
    return events;
  }

  private static void report(
      TargetUnderTest target, long seed, Sequence sequence, Throwable failure) {
    System.out.printf(
        "%n%s seed %d: %s%nReplay with -Dkiri.target=%s -Dkiri.seed=%d -Dkiri.sequences=1%n%s%n%s%n",
        target,
        seed,
        failure.getMessage(),
        target,
        seed,
        String.join("\n", sequence.journal.steps),
        sequence.runner.lastOutput);
    if (!(failure instanceof BrokenRule)) {
      failure.printStackTrace(System.out);
    }
  }
}
