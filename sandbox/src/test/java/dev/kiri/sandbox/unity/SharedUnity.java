package dev.kiri.sandbox.unity;

import dev.kiri.sandbox.UnityClient;
import dev.kiri.sandbox.UnityServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The one server of a test run. It starts on first use and ends with the JVM. */
public final class SharedUnity {
  public static final UnityServer SERVER = start();
  public static final UnityClient CLIENT = SERVER.client();

  private SharedUnity() {}

  private static UnityServer start() {
    try {
      return UnityServer.start(Path.of("target", "unity"), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
