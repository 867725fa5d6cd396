package dev.kiri.executor.live;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A request to the catalog did not succeed. The message is one line, fit to show, and holds no
 * secret.
 */
public final class TargetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the caller can make of it. */
  public enum Reason {
    /** No connection, or the credentials were refused: no other request will fare better. */
    NO_ACCESS,
    /** This object is closed to kiri. */
    FORBIDDEN,
    /** The object exists, but is of a kind that this target cannot read. */
    UNSUPPORTED,
    /** The object changed since it was read, or a write may have been applied: read it again. */
    CONFLICT,
    FAILED
  }

  private final Reason reason;

  public TargetException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public static TargetException failed(String message) {
    return new TargetException(Reason.FAILED, message);
  }

  public static TargetException forbidden(String message) {
    return new TargetException(Reason.FORBIDDEN, message);
  }

  public static TargetException noAccess(String message) {
    return new TargetException(Reason.NO_ACCESS, message);
  }

  /** For a table that was there when the run began. */
  public static TargetException dropped() {
    return new TargetException(Reason.FAILED, "it was dropped during the run");
  }

  public String line() {
    return requireNonNull(getMessage());
  }

  public Reason reason() {
    return reason;
  }

  /** Runs a request. Any failure short of losing all access is turned into a result instead. */
  public static <T> T unlessFailed(Supplier<T> request, Function<TargetException, T> instead) {
    try {
      return request.get();
    } catch (TargetException failure) {
      if (failure.reason == Reason.NO_ACCESS) {
        throw failure;
      }
      return instead.apply(failure);
    }
  }

  /** Runs a read. If its object is closed to kiri, the refusal is turned into a result instead. */
  public static <T> T unlessForbidden(Supplier<T> read, Function<String, T> instead) {
    try {
      return read.get();
    } catch (TargetException failure) {
      if (failure.reason != Reason.FORBIDDEN) {
        throw failure;
      }
      return instead.apply(failure.line());
    }
  }

  /** The same, for a read without a result. */
  public static void runUnlessForbidden(Runnable read, Consumer<String> refused) {
    unlessForbidden(
            () -> {
              read.run();
              return Optional.<String>empty();
            },
            Optional::of)
        .ifPresent(refused);
  }
}
