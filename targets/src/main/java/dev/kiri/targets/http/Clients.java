package dev.kiri.targets.http;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/**
 * Builds HTTP clients that keep to the run's time-outs, proxy and certificate authorities, and
 * follow no redirect, since credentials belong to one host.
 */
public final class Clients {
  private Clients() {}

  /** Naming only what the address needs spares a plain connection the cost of setting up TLS. */
  public static OkHttpClient forHost(HttpUrl url, HttpSettings settings) {
    OkHttpClient.Builder client = new OkHttpClient.Builder()
        .followRedirects(false)
        .connectionSpecs(
            List.of(url.isHttps() ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
        .connectionPool(new ConnectionPool(settings.concurrency(), 30, TimeUnit.SECONDS))
        .connectTimeout(Collections.min(List.of(Duration.ofSeconds(10), settings.timeout())))
        .readTimeout(settings.timeout())
        .writeTimeout(settings.timeout())
        .callTimeout(settings.timeout().multipliedBy(3));
    settings.network().configure(client, url);
    return client.build();
  }
}
