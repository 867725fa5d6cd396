package dev.kiri.executor.store;

import dev.kiri.contracts.config.TargetConfig;
import dev.kiri.contracts.naming.Placer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a target's settings make a pull read, when no option narrows it.
 *
 * @param catalogs a pattern, where {@code *} stands for any text
 */
public record PullExtent(String catalogs, List<String> exclude) {
  public static PullExtent of(TargetConfig config) {
    Placer placer = new Placer(config.layout(), Map.of());
    return new PullExtent(
        placer.catalogPattern(),
        Stream.concat(
                config.exclude().stream(),
                placer.wrapper().map(schemas -> "all but " + schemas).stream())
            .toList());
  }

  /** Whether a pull of this extent has read all that a pull of the other would. */
  public boolean includes(PullExtent other) {
    return catalogs.equalsIgnoreCase(other.catalogs) && other.exclude.containsAll(exclude);
  }

  /** Whether a pull of only these catalogs, or given none of all, reads every one of them. */
  public boolean isCoveredBy(List<String> named) {
    return named.isEmpty() || named.stream().anyMatch(catalogs::equalsIgnoreCase);
  }
}
