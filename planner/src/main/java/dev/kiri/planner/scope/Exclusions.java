package dev.kiri.planner.scope;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import java.util.List;
import java.util.regex.Pattern;

/** The tables that a target leaves alone. */
public final class Exclusions {
  /** A name that only a wildcard matches. */
  private static final String ANY_SCHEMA = "\0";

  private final List<Pattern> tables;
  private final List<Pattern> openEnded;

  public Exclusions(List<String> patterns) {
    tables = patterns.stream().map(Names::wildcard).toList();
    openEnded = patterns.stream()
        .filter(pattern -> pattern.endsWith("*"))
        .map(Names::wildcard)
        .toList();
  }

  public boolean cover(ObjectId table) {
    return tables.stream().anyMatch(pattern -> pattern.matcher(table.toString()).matches());
  }

  /**
   * Whether every table of a catalog, or of a {@code catalog.schema}, is excluded, so that it need
   * not be listed.
   */
  public boolean coverAllOf(String container) {
    // Schemas may nest, but a pattern that asks for a further dot misses a schema's own tables.
    String beforeTable =
        container.contains(".") ? container + "." : container + "." + ANY_SCHEMA + ".";
    return openEnded.stream().anyMatch(pattern -> pattern.matcher(beforeTable).matches());
  }
}
