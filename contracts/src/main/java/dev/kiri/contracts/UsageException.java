package dev.kiri.contracts;

/** The command cannot run as it was given. The message says why and what to do. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }
}
