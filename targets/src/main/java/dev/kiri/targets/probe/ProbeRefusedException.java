package dev.kiri.targets.probe;

/** The table is a project's. The message names neither. */
public final class ProbeRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ProbeRefusedException(String reason) {
    super(reason);
  }
}
