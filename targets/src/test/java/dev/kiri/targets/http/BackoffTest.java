package dev.kiri.targets.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {
  private final AtomicInteger attempts = new AtomicInteger();

  @Test
  void attemptsAgainUntilTheSetbackPasses() {
    int result = Backoff.<Integer, RuntimeException>retry(() -> new Backoff.Outcome<>(
        attempts.incrementAndGet() < 2 ? Backoff.Setback.FAULT : null,
        Duration.ZERO,
        attempts::get));

    assertThat(result).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"TIMED_OUT, PT0S, 2", "BLOCKED, PT0S, 1", "THROTTLED, PT1H, 1"})
  void endsWithTheLastAttemptOncePatienceIsUsedUp(
      Backoff.Setback setback, Duration asked, int made) {
    int result = Backoff.<Integer, RuntimeException>retry(() -> {
      int number = attempts.incrementAndGet();
      return new Backoff.Outcome<>(setback, asked, () -> number);
    });

    assertThat(result).isEqualTo(made);
  }
}
