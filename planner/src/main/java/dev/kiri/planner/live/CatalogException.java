package dev.kiri.planner.live;

import static java.util.Objects.requireNonNull;

/**
 * A request to the catalog did not succeed. The message is one line, fit to show, and holds no
 * secret.
 */
public final class CatalogException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the caller can make of it. */
  public enum Reason {
    /** No connection, or the credentials were refused: no other request will fare better. */
    NO_ACCESS,
    /** This object is closed to kiri. */
    FORBIDDEN,
    /** The object changed since it was read, or a write may have been applied: read it again. */
    CONFLICT,
    FAILED
  }

  private final Reason reason;

  public CatalogException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public String line() {
    return requireNonNull(getMessage());
  }

  public Reason reason() {
    return reason;
  }
}
