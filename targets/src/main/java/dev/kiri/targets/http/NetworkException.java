package dev.kiri.targets.http;

import java.io.IOException;

/**
 * A proxy, a certificate or an access list kept a request from its server. The message says what to
 * do, and holds no secret.
 */
public final class NetworkException extends IOException {
  private static final long serialVersionUID = 1L;

  private final Backoff.Setback setback;

  NetworkException(Backoff.Setback setback, String advice) {
    super(advice);
    this.setback = setback;
  }

  /** For a refusal that would only come again. */
  NetworkException(String advice) {
    this(Backoff.Setback.BLOCKED, advice);
  }

  Backoff.Setback setback() {
    return setback;
  }
}
