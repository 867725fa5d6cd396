package dev.kiri.contracts.yaml;

/** An edit that cannot be made. The message is a clause that says why. */
public final class EditRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public EditRefusedException(String reason) {
    super(reason);
  }
}
