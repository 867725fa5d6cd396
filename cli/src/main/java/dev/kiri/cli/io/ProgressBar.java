package dev.kiri.cli.io;

/** Shows on a terminal how far a push has come. Prints nothing elsewhere. */
public final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;

  private final Console console;
  private final long total;
  private long done;

  public ProgressBar(Console console, long total) {
    this.console = console;
    this.total = Math.max(total, 1);
    advance(0);
  }

  public synchronized void advance(int calls) {
    done = Math.min(total, done + calls);
    int filled = (int) (WIDTH * done / total);
    draw("[%s%s] %s/%s calls"
        .formatted("#".repeat(filled), "-".repeat(WIDTH - filled), done, total));
  }

  @Override
  public synchronized void close() {
    draw("");
  }

  private void draw(String line) {
    if (console.canRedraw()) {
      console.err().print("\r\033[K" + line);
      console.err().flush();
    }
  }
}
