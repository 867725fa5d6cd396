package dev.kiri.graph.neo4j;

/** Neo4j could not be reached, or refused a statement. The message says what to do. */
public final class Neo4jExportException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Neo4jExportException(String message, Throwable cause) {
    super(message, cause);
  }
}
