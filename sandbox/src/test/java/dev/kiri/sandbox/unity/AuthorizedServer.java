package dev.kiri.sandbox.unity;

import dev.kiri.sandbox.UnityServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The open-source server with authorization on, started once for all tests. */
final class AuthorizedServer {
  static final UnityServer SERVER = start();

  private AuthorizedServer() {}

  private static UnityServer start() {
    try {
      return UnityServer.startWithAuthorization(
          Files.createTempDirectory(Files.createDirectories(Path.of("target")), "authorized"), 0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
