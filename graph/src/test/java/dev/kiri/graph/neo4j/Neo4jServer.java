package dev.kiri.graph.neo4j;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.neo4j.configuration.GraphDatabaseInternalSettings;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.configuration.helpers.SocketAddress;
import org.neo4j.harness.Neo4j;
import org.neo4j.harness.Neo4jBuilders;

/** A real Neo4j on loopback that asks for a password and sends no usage reports. */
public final class Neo4jServer {
  static final String PASSWORD = "only-for-this-test";

  private static Neo4j shared;

  private Neo4jServer() {}

  /** One server for all tests in this JVM. A test empties it before use. */
  public static synchronized Neo4j shared() {
    if (shared == null) {
      shared = start(Path.of("target", "neo4j").toAbsolutePath(), PASSWORD);
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  /** Takes a folder and a password, prints its address, and runs until its input ends. */
  public static void main(String[] arguments) throws IOException {
    try (Neo4j server = start(Path.of(arguments[0]), arguments[1])) {
      System.out.println(server.boltURI());
      System.in.readAllBytes();
    }
  }

  private static Neo4j start(Path folder, String password) {
    Neo4j server = Neo4jBuilders.newInProcessBuilder(folder)
        .withDisabledServer()
        .withConfig(BoltConnector.listen_address, new SocketAddress("127.0.0.1", 0))
        .withConfig(BoltConnector.advertised_address, new SocketAddress("127.0.0.1", 0))
        .withConfig(GraphDatabaseSettings.udc_enabled, false)
        .withConfig(GraphDatabaseSettings.auth_enabled, true)
        .withConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
        .withConfig(GraphDatabaseInternalSettings.netty_server_shutdown_quiet_period, 0)
        .build();
    server
        .databaseManagementService()
        .database("system")
        .executeTransactionally(
            "ALTER USER neo4j SET PASSWORD $password CHANGE NOT REQUIRED",
            Map.of("password", password));
    return server;
  }
}
