package dev.kiri.targets.http;

import dev.kiri.contracts.UsageException;
import java.time.Duration;
import java.util.Map;

/**
 * How a run talks to its catalog.
 *
 * @param timeout how long to wait for a server that has gone quiet
 */
public record HttpSettings(
    int concurrency, Duration timeout, Network network, Diagnostics diagnostics) {
  private static final String TIMEOUT_VARIABLE = "KIRI_HTTP_TIMEOUT";

  public static HttpSettings of(
      int concurrency, Map<String, String> environment, Diagnostics diagnostics) {
    String seconds = environment.getOrDefault(TIMEOUT_VARIABLE, "60");
    if (!seconds.matches("[1-9][0-9]{0,3}")) {
      throw new UsageException("%s must be a number of seconds from 1 to 9999, not '%s'"
          .formatted(TIMEOUT_VARIABLE, seconds));
    }
    return new HttpSettings(
        concurrency,
        Duration.ofSeconds(Long.parseLong(seconds)),
        new Network(environment),
        diagnostics);
  }
}
