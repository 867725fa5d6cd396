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
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** The one retry loop. Each kind of setback uses up a share of the patience for a request. */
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

  /** What an attempt gives, or throws, should it be the last. */
  @FunctionalInterface
  public interface Ending<T, E extends Exception> {
    T get() throws E;
  }

  /**
   * How one attempt went.
   *
   * @param setback null if another attempt would fare no better
   * @param asked how long the server asked to be left alone
   */
  public record Outcome<T, E extends Exception>(
      @Nullable Setback setback, Duration asked, Ending<T, E> ending) {
    public static <T, E extends Exception> Outcome<T, E> of(T result) {
      return new Outcome<>(null, Duration.ZERO, () -> result);
    }

    public static <T, E extends Exception> Outcome<T, E> failed(
        @Nullable Setback setback, E failure) {
      return new Outcome<>(setback, Duration.ZERO, () -> {
        throw failure;
      });
    }
  }

  private Backoff() {}

  /** Attempts again while the failure may pass and patience lasts. */
  public static <T, E extends Exception> T retry(Supplier<Outcome<T, E>> attempt) throws E {
    int used = 0;
    for (int waits = 0; ; waits++) {
      Outcome<T, E> outcome = attempt.get();
      used += outcome.setback() == null ? PATIENCE : PATIENCE / outcome.setback().attempts;
      if (used >= PATIENCE || outcome.asked().compareTo(LONGEST_ASKED_WAIT) > 0) {
        return outcome.ending().get();
      }
      long own = Math.min(FIRST_WAIT.toMillis() << waits, LONGEST_OWN_WAIT.toMillis());
      long jitter = ThreadLocalRandom.current().nextLong(own / 4);
      Cancellation.sleep(Duration.ofMillis(Math.max(outcome.asked().toMillis(), own) + jitter));
    }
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

  static @Nullable Setback setbackOf(int status) {
    return status == 429 ? Setback.THROTTLED : status >= 500 ? Setback.FAULT : null;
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
