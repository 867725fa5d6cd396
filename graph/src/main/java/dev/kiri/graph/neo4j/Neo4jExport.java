package dev.kiri.graph.neo4j;

import dev.kiri.contracts.UsageException;
import dev.kiri.graph.Estate;
import dev.kiri.graph.export.ExportCoverage;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.Neo4jException;

/** Brings a Neo4j database up to date with an estate. An interrupted export can be run again. */
public final class Neo4jExport {
  /**
   * What an export did.
   *
   * @param removed nodes of an earlier export that were deleted
   * @param shared nodes no longer exported, but kept as someone else made, changed or uses them
   * @param unread nodes of an earlier export that were kept as their source has not been read
   */
  public record Report(int nodes, int relationships, int removed, int shared, int unread) {}

  private Neo4jExport() {}

  /** The source starts the ids of governed tag keys; null for the metastore id, else the host. */
  public static Report write(Estate estate, Neo4jSettings settings, @Nullable String source) {
    Subgraph graph = Neocarta.of(estate, source);
    try (Driver driver = connect(settings);
        Session session = driver.session(
            settings.database() == null
                ? SessionConfig.defaultConfig()
                : SessionConfig.forDatabase(settings.database()))) {
      // Transactions retry for half a minute, which is too long to wait for a mistyped address.
      driver.verifyConnectivity();
      Statements statements = new Statements(session, estate.project() + "@" + estate.target());
      new Neo4jWriter(statements).write(graph);
      return new Neo4jPruner(statements, new ExportCoverage(estate)).leaveOnly(graph);
    } catch (AuthenticationException refused) {
      throw new Neo4jExportException(
          "Neo4j at %s refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD"
              .formatted(settings.address()),
          refused);
    } catch (Neo4jException failure) {
      throw new Neo4jExportException(
          "the export to %s did not finish, and is safe to run again: %s"
              .formatted(settings.address(), failure.getMessage()),
          failure);
    }
  }

  private static Driver connect(Neo4jSettings settings) {
    try {
      return GraphDatabase.driver(
          settings.uri(),
          settings.password() == null
              ? AuthTokens.none()
              : AuthTokens.basic(settings.username(), settings.password().reveal()),
          Config.builder()
              .withTelemetryDisabled(true)
              .withLogging(Logging.none())
              .build());
    } catch (IllegalArgumentException query) {
      throw new UsageException("NEO4J_URI has a query that the driver does not take; remove it");
    }
  }
}
