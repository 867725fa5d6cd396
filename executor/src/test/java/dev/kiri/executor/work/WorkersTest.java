package dev.kiri.executor.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void afterAFailureClosingEndsTheWaitsOfTheOtherTasksAndLetsThemFinish()
      throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    AtomicBoolean finished = new AtomicBoolean();
    try (Workers workers = new Workers(2)) {
      workers.submit(() -> {
        begun.countDown();
        try {
          Cancellation.sleep(Duration.ofHours(1));
        } finally {
          LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
          finished.set(!Thread.currentThread().isInterrupted());
        }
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
