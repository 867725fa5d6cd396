package dev.kiri.targets.http;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the process alive after Ctrl-C until it is closed. Java runs shutdown hooks side by side,
 * so those that would end its connections are added here, and wait for it too.
 */
public final class ExitDelay implements AutoCloseable {
  private static final Set<ExitDelay> OPEN = ConcurrentHashMap.newKeySet();

  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread hook;
  private volatile boolean exitRequested;

  /** The action runs when the signal arrives. */
  public ExitDelay(Runnable onSignal) {
    hook = new Thread(
        () -> {
          exitRequested = true;
          onSignal.run();
          awaitDelays();
        },
        "kiri-delay");
    OPEN.add(this);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Runs the action at exit, once no delay is open. */
  public static Thread addHook(Runnable action) {
    Thread hook = new Thread(
        () -> {
          awaitDelays();
          action.run();
        },
        "kiri-exit");
    Runtime.getRuntime().addShutdownHook(hook);
    return hook;
  }

  public static void removeHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook has been started, and ends by itself.
    }
  }

  public boolean isExitRequested() {
    return exitRequested;
  }

  @Override
  public void close() {
    OPEN.remove(this);
    closed.complete(true);
    removeHook(hook);
  }

  private static void awaitDelays() {
    OPEN.forEach(delay -> delay.closed.join());
  }
}
