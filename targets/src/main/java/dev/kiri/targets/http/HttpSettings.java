package dev.kiri.targets.http;

import dev.kiri.contracts.UsageException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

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

  /**
   * Follows no redirect, since credentials belong to one host. Naming only what the address needs
   * spares a plain connection the cost of setting up TLS.
   */
  public OkHttpClient clientFor(HttpUrl url) {
    OkHttpClient.Builder client = new OkHttpClient.Builder()
        .followRedirects(false)
        .connectionSpecs(
            List.of(url.isHttps() ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
        .connectionPool(new ConnectionPool(concurrency, 30, TimeUnit.SECONDS))
        .connectTimeout(Collections.min(List.of(Duration.ofSeconds(10), timeout)))
        .readTimeout(timeout)
        .writeTimeout(timeout)
        .callTimeout(timeout.multipliedBy(3));
    network.configure(client, url);
    return client.build();
  }
}
