package dev.kiri.targets.http;

import static java.util.Objects.requireNonNullElse;

import dev.kiri.executor.work.Cancellation;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Response;

/** The patience left for one request. Each kind of setback uses up a share of it. */
public final class Backoff {
  private static final int PATIENCE = 60;
  private static final Duration FIRST_WAIT = Duration.ofMillis(200);
  private static final Duration LONGEST_OWN_WAIT = Duration.ofSeconds(15);
  private static final Duration LONGEST_ASKED_WAIT = Duration.ofMinutes(2);

  /** A kind of failure, with the attempts that it is worth. */
  public enum Setback {
    THROTTLED(10),
    FAULT(5),
    UNREACHABLE(3),
    TIMED_OUT(2),
    /** Sending a wrong password again could lock the user's account. */
    BLOCKED(1);

    private final int attempts;

    Setback(int attempts) {
      this.attempts = attempts;
    }

    boolean mayHaveArrived() {
      return this != UNREACHABLE && this != BLOCKED;
    }
  }

  private int used;
  private int waits;

  /**
   * Waits before the next attempt, for at least as long as the server asked. False if there should
   * be none.
   */
  public boolean waitAfter(Setback setback, Duration asked) {
    used += PATIENCE / setback.attempts;
    if (used >= PATIENCE || asked.compareTo(LONGEST_ASKED_WAIT) > 0) {
      return false;
    }
    long own = Math.min(FIRST_WAIT.toMillis() << waits++, LONGEST_OWN_WAIT.toMillis());
    long jitter = ThreadLocalRandom.current().nextLong(own / 4);
    Cancellation.sleep(Duration.ofMillis(Math.max(asked.toMillis(), own) + jitter));
    return true;
  }

  /** How long the server asks to be left alone. */
  static Duration askedBy(Response response) {
    String value = requireNonNullElse(response.header("Retry-After"), "");
    if (value.matches("[0-9]{1,9}")) {
      return Duration.ofSeconds(Long.parseLong(value));
    }
    Instant date = response.headers().getInstant("Retry-After");
    return date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
  }

  static Setback setbackOf(IOException failure) {
    if (failure instanceof NetworkException known) {
      return known.setback();
    }
    boolean unconnected = Stream.of(
                ConnectException.class,
                UnknownHostException.class,
                NoRouteToHostException.class,
                SSLHandshakeException.class,
                SSLPeerUnverifiedException.class)
            .anyMatch(type -> type.isInstance(failure))
        || timedOutConnecting(failure);
    if (unconnected) {
      return Setback.UNREACHABLE;
    }
    return failure instanceof InterruptedIOException ? Setback.TIMED_OUT : Setback.FAULT;
  }

  static boolean timedOutConnecting(IOException failure) {
    return failure instanceof InterruptedIOException
        && "connect timed out".equalsIgnoreCase(failure.getMessage());
  }
}
