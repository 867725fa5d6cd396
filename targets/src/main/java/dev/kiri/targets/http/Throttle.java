package dev.kiri.targets.http;

/**
 * Bounds the requests in flight. The bound halves when the server throttles, and creeps back as
 * requests pass.
 */
final class Throttle {
  private static final int PASSES_TO_GROW = 20;

  private final int most;
  private int limit;
  private int inFlight;
  private int passes;

  Throttle(int most) {
    this.most = most;
    this.limit = most;
  }

  synchronized void enter() throws InterruptedException {
    while (inFlight >= limit) {
      wait();
    }
    inFlight++;
  }

  synchronized void leave() {
    inFlight--;
    if (++passes >= PASSES_TO_GROW && limit < most) {
      limit++;
      passes = 0;
    }
    notifyAll();
  }

  synchronized void slowDown() {
    limit = Math.max(1, limit / 2);
    passes = 0;
  }
}
