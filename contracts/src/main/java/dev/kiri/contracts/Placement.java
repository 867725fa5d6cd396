package dev.kiri.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a contract says about where its table lives, most binding first.
 *
 * @param stated from {@code kiri.target_schema}: a schema, or a catalog and a schema
 * @param servers the entries of {@code servers}
 * @param qualifier the leading parts of a dotted {@code physicalName}
 */
public record Placement(
    @Nullable Place stated, List<Server> servers, @Nullable Place qualifier) {
  public static final Placement UNSTATED = new Placement(null, List.of(), null);

  public Placement {
    servers = List.copyOf(servers);
  }

  /** A catalog, a schema, or both. */
  public record Place(@Nullable String catalog, @Nullable String schema, int line) {}

  /** An entry of {@code servers}. Variables in its place are not yet expanded. */
  public record Server(
      @Nullable String name,
      @Nullable String type,
      @Nullable String environment,
      Place place) {}
}
