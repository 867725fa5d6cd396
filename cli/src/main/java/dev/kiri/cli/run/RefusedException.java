package dev.kiri.cli.run;

/** The run is refused before any write. The message is one line. */
public final class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RefusedException(String reason) {
    super("refused, and nothing was written: " + reason);
  }
}
