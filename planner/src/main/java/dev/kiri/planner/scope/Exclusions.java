package dev.kiri.planner.scope;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Names;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.SchemaWrapper;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The objects that a target leaves alone. */
public final class Exclusions {
  /** A name that only a wildcard matches. */
  private static final String ANY_SCHEMA = "\0";

  private final List<Pattern> all;
  private final List<Pattern> openEnded;

  private final Optional<SchemaWrapper> wrapper;

  /** Those that it lists, and every schema outside its wrapper. */
  public static Exclusions of(TargetConfig config) {
    return new Exclusions(config.exclude(), SchemaWrapper.of(config.layout()));
  }

  public Exclusions(List<String> patterns) {
    this(patterns, Optional.empty());
  }

  private Exclusions(List<String> patterns, Optional<SchemaWrapper> wrapper) {
    this.wrapper = wrapper;
    all = patterns.stream().map(Names::wildcard).toList();
    openEnded = patterns.stream()
        .filter(pattern -> pattern.endsWith("*"))
        .map(Names::wildcard)
        .toList();
  }

  /** A catalog or schema is excluded if all that it could hold is, and then need not be listed. */
  public boolean cover(ObjectId id) {
    return isOutsideWrapper(id) || list(id);
  }

  /** Whether the target's {@code exclude} itself covers it. */
  public boolean list(ObjectId id) {
    return switch (id.kind()) {
      case METASTORE -> false;
      // Schemas may nest, but a pattern that asks for a further dot misses a schema's own
      // tables.
      case CATALOG -> matches(openEnded, id + "." + ANY_SCHEMA + ".");
      case SCHEMA -> matches(openEnded, id + ".");
      default -> matches(all, id.toString());
    };
  }

  public boolean isOutsideWrapper(ObjectId id) {
    return !id.schema().isEmpty()
        && wrapper.filter(around -> around.unwrap(id.schema()).isEmpty()).isPresent();
  }

  /** Refuses a schema that a user names, if it lies outside the wrapper. */
  public void requireInsideWrapper(ObjectId schema) {
    if (isOutsideWrapper(schema)) {
      throw new UsageException(
          "the schema '%s' is outside the target's, '%s'; give its whole name, or choose another target"
              .formatted(schema.name(), wrapper.orElseThrow()));
    }
  }

  private static boolean matches(List<Pattern> patterns, String name) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(name).matches());
  }
}
