package dev.kiri.sandbox.sequences;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Every choice of one sequence. */
final class SequenceDice {
  /** Something to do, and how likely it is beside the others. */
  record Option(int weight, Runnable action) {}

  private final SplittableRandom random;

  SequenceDice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  @Nullable
  String otherThan(@Nullable String current, @Nullable String... choices) {
    return pick(Arrays.stream(choices)
        .filter(choice -> !Objects.equals(choice, current))
        .toList());
  }

  void runOneOf(Option... options) {
    int left = below(Arrays.stream(options).mapToInt(Option::weight).sum());
    for (Option option : options) {
      left -= option.weight();
      if (left < 0) {
        option.action().run();
        return;
      }
    }
  }
}
