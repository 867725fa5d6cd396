package dev.kiri.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.executor.http.Backoff;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void afterAFailureClosingWaitsForTheTasksThatHaveBegun() throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    AtomicBoolean finished = new AtomicBoolean();
    try (Workers workers = new Workers(2)) {
      workers.submit(() -> {
        begun.countDown();
        Backoff.sleep(Duration.ofMillis(200));
        finished.set(true);
      });
      begun.await();
      workers.submit(() -> {
        throw new IllegalStateException("first");
      });

      assertThatThrownBy(workers::await).hasMessage("first");
    }

    assertThat(finished).isTrue();
  }
}
