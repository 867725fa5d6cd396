package dev.kiri.executor.work;

import dev.kiri.executor.live.TargetException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Ends the waits of a pool's threads. Interrupting them would also close the files that they are
 * writing.
 */
public final class Cancellation {
  private static final ThreadLocal<Cancellation> OF_THREAD =
      ThreadLocal.withInitial(Cancellation::new);

  private final CountDownLatch cancelled = new CountDownLatch(1);

  /** Runs a thread's work so that {@link #cancel()} reaches it. */
  public void govern(Runnable work) {
    OF_THREAD.set(this);
    work.run();
  }

  public void cancel() {
    cancelled.countDown();
  }

  public boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  /** Throws if this thread's work is cancelled before the time is up. */
  public static void sleep(Duration time) {
    try {
      if (OF_THREAD.get().cancelled.await(time.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new TargetException(TargetException.Reason.NO_ACCESS, "the run has stopped");
      }
    } catch (InterruptedException interrupted) {
      throw interruption();
    }
  }

  public static TargetException interruption() {
    Thread.currentThread().interrupt();
    return new TargetException(TargetException.Reason.NO_ACCESS, "interrupted");
  }
}
