package dev.kiri.sandbox;

import com.linecorp.armeria.common.SessionProtocol;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerPort;
import com.linecorp.armeria.server.ServerPortBindException;
import io.unitycatalog.server.UnityCatalogServer;
import io.unitycatalog.server.security.SecurityContext;
import io.unitycatalog.server.utils.ServerProperties;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletionException;

/** The published open-source Unity Catalog server, in this JVM, in memory and on loopback only. */
public final class UnityServer implements AutoCloseable {

  private final UnityCatalogServer server;
  private final Path storage;
  private final int port;

  private UnityServer(UnityCatalogServer server, Path storage, int port) {
    this.server = server;
    this.storage = storage;
    this.port = port;
  }

  /**
   * Starts a server that asks for no token.
   *
   * @param folder where the server may keep its signing keys
   * @param port the port to listen on, or 0 for a free one
   * @throws BindException if the port is taken
   */
  public static UnityServer start(Path folder, int port) throws IOException {
    return start(folder, port, new Properties());
  }

  /** Starts a server that refuses every call without {@link #adminToken()}. */
  public static UnityServer startWithAuthorization(Path folder, int port) throws IOException {
    Properties settings = new Properties();
    settings.setProperty("server.authorization", "enable");
    return start(folder, port, settings);
  }

  private static UnityServer start(Path folder, int wantedPort, Properties settings)
      throws IOException {
    int port = claim(wantedPort);
    Path storage = Files.createDirectories(folder.resolve("tables")).toRealPath();
    settings.setProperty("server.env", "test");
    settings.setProperty("server.external-local-roots", storage.toUri().toString());
    settings.setProperty(
        "storage-root.models", folder.toRealPath().resolve("models").toUri().toString());
    System.setProperty("org.jboss.logging.provider", "slf4j");

    UnityCatalogServer server = UnityCatalogServer.builder()
        .port(port)
        .serverProperties(new ServerProperties(settings))
        .configurationFolder(Files.createDirectories(folder.resolve("conf")))
        .build();
    confineToLoopback((Server) read(server, "server"), port);
    try {
      server.start();
    } catch (CompletionException e) {
      server.close();
      if (e.getCause() instanceof ServerPortBindException) {
        throw new BindException("port " + port + " was taken while the server started");
      }
      throw e;
    }
    return new UnityServer(server, storage, port);
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + port);
  }

  public String adminToken() {
    return ((SecurityContext) read(server, "securityContext")).createServiceToken();
  }

  /** For a user that exists. */
  public String tokenOf(String email) {
    return ((SecurityContext) read(server, "securityContext"))
        .createAccessToken(email, Duration.ofHours(1));
  }

  public UnityClient clientOf(String email) {
    return new UnityClient(uri(), tokenOf(email), storage.toUri());
  }

  /** A client with an administrator's rights. */
  public UnityClient client() {
    return new UnityClient(uri(), adminToken(), storage.toUri());
  }

  /** The addresses of the sockets that are open now. */
  public Set<InetSocketAddress> boundAddresses() {
    return Set.copyOf(((Server) read(server, "server")).activePorts().keySet());
  }

  @Override
  public void close() {
    server.close();
  }

  private static InetSocketAddress loopback(int port) throws IOException {
    return new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
  }

  /** Fails at once on a taken port, where the server would first spend seconds starting. */
  private static int claim(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(loopback(port));
      return socket.getLocalPort();
    }
  }

  /** The builder offers no bind address and would listen, unauthenticated, on every interface. */
  private static void confineToLoopback(Server armeria, int port) throws IOException {
    List<ServerPort> loopback = List.of(new ServerPort(loopback(port), SessionProtocol.HTTP));
    Object config = read(armeria.config(), "delegate");
    try {
      field(config, "ports").set(config, loopback);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot set the server's bind address", e);
    }
    if (!armeria.config().ports().equals(loopback)) {
      throw new IllegalStateException(
          "the server would listen on " + armeria.config().ports());
    }
  }

  private static Object read(Object owner, String name) {
    try {
      return field(owner, name).get(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this server version has no field '" + name + "'", e);
    }
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
