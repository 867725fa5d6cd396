package dev.kiri.planner.scope;

import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import java.util.List;
import java.util.regex.Pattern;

/** The objects that a target leaves alone. */
public final class Exclusions {
  /** A name that only a wildcard matches. */
  private static final String ANY_SCHEMA = "\0";

  private final List<Pattern> all;
  private final List<Pattern> openEnded;

  public Exclusions(List<String> patterns) {
    all = patterns.stream().map(Names::wildcard).toList();
    openEnded = patterns.stream()
        .filter(pattern -> pattern.endsWith("*"))
        .map(Names::wildcard)
        .toList();
  }

  /** A catalog or schema is excluded if all that it could hold is, and then need not be listed. */
  public boolean cover(ObjectId id) {
    return switch (id.kind()) {
      case METASTORE -> false;
      // Schemas may nest, but a pattern that asks for a further dot misses a schema's own tables.
      case CATALOG -> matches(openEnded, id + "." + ANY_SCHEMA + ".");
      case SCHEMA -> matches(openEnded, id + ".");
      default -> matches(all, id.toString());
    };
  }

  private static boolean matches(List<Pattern> patterns, String name) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(name).matches());
  }
}
