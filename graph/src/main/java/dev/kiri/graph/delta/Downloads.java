package dev.kiri.graph.delta;

import dev.kiri.executor.live.TargetException;
import dev.kiri.targets.http.Errors;
import dev.kiri.targets.http.Fetch;
import dev.kiri.targets.http.HttpSettings;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** GET requests to one storage service. A query may hold a credential, so it is never shown. */
final class Downloads {

  private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]*");

  private final HttpSettings settings;
  private final Map<String, OkHttpClient> clientsByHost = new HashMap<>();

  Downloads(HttpSettings settings) {
    this.settings = settings;
  }

  static Map<String, String> range(long offset, int length) {
    return Map.of("range", "bytes=" + offset + "-" + (offset + length - 1));
  }

  /** A file's address, with every character encoded that a signature expects to be. */
  static HttpUrl below(HttpUrl base, String path) {
    return base.newBuilder()
        .addEncodedPathSegments(AwsSignature.encode(path).replace("%2F", "/"))
        .build();
  }

  StorageReply get(HttpUrl url, Map<String, String> headers) {
    // The library's own complaint would quote the value.
    if (!headers.values().stream().allMatch(HEADER_VALUE.asMatchPredicate())) {
      throw TargetException.failed("the catalog lent a malformed credential");
    }
    String shown = "GET " + url.newBuilder().query(null).build();
    Request request =
        new Request.Builder().url(url).headers(Headers.of(headers)).build();
    OkHttpClient client =
        clientsByHost.computeIfAbsent(url.redact(), host -> settings.clientFor(url));
    try {
      return Fetch.with(client, request, response -> new StorageReply(shown, response));
    } catch (IOException failure) {
      throw TargetException.failed("%s failed: %s".formatted(shown, Errors.kindOf(failure)));
    }
  }
}
