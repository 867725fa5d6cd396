package dev.kiri.graph.kuzu;

import dev.kiri.contracts.UsageException;

/** How much memory a query may take. Kuzu's own limit is most of the machine's. */
final class QueryMemory {
  static final String PROPERTY = "kiri.query.megabytes";

  private QueryMemory() {}

  static long megabytes() {
    String value = System.getProperty(PROPERTY, "512");
    if (!value.matches("\\d{1,6}") || Long.parseLong(value) < 64) {
      throw new UsageException(
          "-D%s must be a number from 64 to 999999, not '%s'".formatted(PROPERTY, value));
    }
    return Long.parseLong(value);
  }
}
